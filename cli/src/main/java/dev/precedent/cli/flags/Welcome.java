package dev.precedent.cli.flags;

import dev.precedent.cli.operation.Context;
import dev.precedent.cli.operation.Exit;
import dev.precedent.cli.operation.Operation;
import dev.precedent.cli.render.WelcomeView;
import dev.precedent.core.agent.Agents;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.request.Help;
import dev.precedent.indexer.admin.AgentSurvey;

@Help(description = "Say what history was found, and what to try. It runs when no command is named.", footer = "")
record Welcome() implements Operation.Command {
    static final Operation<Welcome> OPERATION = Operation.command("", Welcome.class);

    @Override
    public int run(Context context) {
        Answer<AgentSurvey> survey = context.engine().survey(Agents.ALL);
        context.printer().text(WelcomeView.text(survey.value(), context.style()));
        return Exit.OK;
    }
}
