/** Reads BotBandit's event logs. */
@NullMarked
package dev.precedent.core.agent.botbandit;

import org.jspecify.annotations.NullMarked;
