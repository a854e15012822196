package dev.precedent.cli.command;

import dev.precedent.cli.operation.Context;
import dev.precedent.cli.operation.Exit;
import dev.precedent.cli.operation.Operation;
import dev.precedent.cli.render.TeamView;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.model.Labelled;
import dev.precedent.core.model.Param;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.request.Help;
import dev.precedent.indexer.Team;
import dev.precedent.indexer.TeamRemover;
import dev.precedent.indexer.admin.ForgetReport;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.team.publish.PublishReport;
import dev.precedent.indexer.team.publish.TeamStatus;
import dev.precedent.indexer.team.publish.WithdrawalRequest;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Help(description = """
    Publish chosen projects to the team's OpenSearch cluster, or take them back.
    search, read, trail and sessions then reach the team's history with --team.

      publish    Send what is new, masked. A running server then keeps it up to date.
      status     Show what is shared, what waits, and who has published.
      withdraw   Remove sessions or a project from the cluster, and keep them out.
    """, footer = """
    Settings, in the configuration file:
      team.url = https://search.example.com:9200   repeat it for further nodes
      team.name = alice                            who publishes
      team.share = shop                            a name, remote or folder; repeatable
      team.include = thinking                      or injected or tool_output; repeatable
      team.index = precedent
      team.ca = ~/team-ca.pem
    Credentials: PRECEDENT_TEAM_USER and PRECEDENT_TEAM_PASSWORD, or PRECEDENT_TEAM_TOKEN.

    Examples:
      precedent team publish --dry-run
      precedent team withdraw a1b2c3d4e5
    """)
record TeamCommand(
        @Param(positional = true, required = true, label = "ACTION [SESSION...]", help = "publish, status or withdraw.")
        List<String> words,

        @Param(help = "For publish: only show what would go, and what is masked.")
        boolean dryRun,

        @Param(label = "PROJECT", help = "For withdraw: a whole name, remote or folder, with its later sessions.")
        @Nullable
        String project,

        @Param(help = "For withdraw: let them be published again.")
        boolean undo)
        implements Operation.Command {
    private enum Action implements Labelled {
        PUBLISH,
        STATUS,
        WITHDRAW
    }

    @Override
    public int run(Context context) {
        Action action = Labelled.parse(Action.values(), "action", words.getFirst());
        requireOwnArguments(action);
        Team team = context.engine().team();
        noteFormerNames(team, context);
        return switch (action) {
            case PUBLISH -> publish(team, context);
            case STATUS -> {
                Answer<TeamStatus> status = team.status();
                yield context.respond(status, style -> TeamView.status(status, style));
            }
            case WITHDRAW -> withdraw(team, context);
        };
    }

    private void requireOwnArguments(Action action) {
        if (dryRun && action != Action.PUBLISH) {
            throw notTaken(action, "--dry-run");
        }
        if (action == Action.WITHDRAW) {
            return;
        }
        if (undo || project != null) {
            throw notTaken(action, undo ? "--undo" : "--project");
        }
        if (words.size() > 1) {
            throw notTaken(action, "'" + words.get(1) + "'");
        }
    }

    private static PrecedentException notTaken(Action action, String argument) {
        return PrecedentException.usage(
                "team %s does not take %s. See precedent team --help.".formatted(action.label(), argument));
    }

    private int publish(Team team, Context context) {
        syncIfWanted(context);
        Answer<PublishReport> answer = dryRun ? team.dryRun() : team.publish();
        int status = context.respond(answer, style -> TeamView.published(answer, style));
        return answer.value().problems().isEmpty() ? status : Exit.INCOMPLETE;
    }

    private int withdraw(Team team, Context context) {
        WithdrawalRequest request = new WithdrawalRequest(words.subList(1, words.size()), project);
        syncIfWanted(context);
        TeamRemover.Removal removal =
                undo ? team.remover().undo(request) : team.remover().withdraw(request);
        context.print(removal, style -> undo ? TeamView.undone(removal, style) : TeamView.withdrawn(removal, style));
        return removal.pending() == null ? Exit.OK : Exit.INCOMPLETE;
    }

    private static void syncIfWanted(Context context) {
        if (!context.options().noSync()) {
            context.engine().sync();
        }
    }

    /** Follows forget and remove. The sessions are erased by now, so a failure here is only reported. */
    static void removeForgotten(ForgetReport report, Context context) {
        if (!context.engine().hasTeam()) {
            if (Files.isDirectory(new Store(context.settings().store()).team())) {
                context.printer()
                        .notice("precedent: team.url is not set, so any copy in the team's cluster stays until it is.");
            }
            return;
        }
        Optional<TeamRemover.Removal> removal;
        try {
            Team team = context.engine().team();
            noteFormerNames(team, context);
            removal = team.remover().removeForgotten(report.sessions().size());
        } catch (PrecedentException e) {
            removal = Optional.of(new TeamRemover.Removal(0, 0, e.getMessage()));
        }
        removal.filter(done -> done.removed() > 0 || done.pending() != null)
                .ifPresent(done -> context.printer().notice("precedent: " + TeamView.removal(done, context.style())));
    }

    private static void noteFormerNames(Team team, Context context) {
        for (String name : team.formerNames()) {
            context.printer()
                    .notice(
                            "precedent: what this store published as '%s' stays in the cluster. To remove it, publish once with that team.name and no team.share."
                                    .formatted(name));
        }
    }
}
