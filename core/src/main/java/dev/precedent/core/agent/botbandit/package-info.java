/** BotBandit's event logs. Reads only what it is handed. */
@NullMarked
package dev.precedent.core.agent.botbandit;

import org.jspecify.annotations.NullMarked;
