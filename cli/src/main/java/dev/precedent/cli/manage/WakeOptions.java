package dev.precedent.cli.manage;

import dev.precedent.core.feature.managed.Metadata;
import dev.precedent.core.model.Param;
import dev.precedent.core.model.PrecedentException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the user wants a session to run. */
public record WakeOptions(
        @Param(label = "TEXT", help = "What to say first.") @Nullable
        String message,

        @Param(label = "M", help = "The model, as the agent names it.") @Nullable
        String model,

        @Param(help = "Run one turn with no terminal, and exit with the agent's status. Needs --message.")
        boolean headless,

        @Param(help = "Return at once. The agent runs detached if headless, and else in tmux.")
        boolean background,

        @Param(label = "PATH=VALUE|JSON", help = "Metadata of this wake; repeatable.")
        List<Metadata> meta,

        @Param(label = "USER", help = "Run the agent as this user, through sudo, with none of your environment.")
        @Nullable
        String osUser)
        implements Param.Group {
    public static final WakeOptions INTERACTIVE = new WakeOptions(null, null, false, false, List.of(), null);

    public WakeOptions {
        if ((headless && message == null) || (message != null && message.isBlank())) {
            throw PrecedentException.usage(spell -> "%s needs a %s that is not empty."
                    .formatted(headless ? spell.apply("headless") : "wake", spell.apply("message")));
        }
        if (model != null && (model.isBlank() || model.startsWith("-"))) {
            throw PrecedentException.usage("'%s' is no model's name.".formatted(model));
        }
        if (osUser != null && !osUser.matches("\\w[\\w.@-]*\\$?")) {
            throw PrecedentException.usage("'%s' is no user's name.".formatted(osUser));
        }
    }
}
