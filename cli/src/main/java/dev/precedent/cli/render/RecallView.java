package dev.precedent.cli.render;

import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.recall.Recalled;
import dev.precedent.core.text.Unicode;
import dev.precedent.indexer.store.RecallLog;
import java.util.List;

/** Formats the results of {@code recall}. */
public final class RecallView {
    private RecallView() {}

    public static String text(Answer<Recalled> answer, boolean turnedOn) {
        Recalled recalled = answer.value();
        String silence = recalled.knownProject()
                ? "precedent search also finds weaker matches"
                : "no session is of this folder's project or remote; name one with --project";
        return (recalled.found() ? recalled.text() : "nothing would be injected; " + silence) + "\n"
                + (turnedOn
                        ? ""
                        : "note: the configuration turns off recall.%s, so hooks stay silent\n"
                                .formatted(recalled.moment().label()))
                + CoverageView.text(answer.coverage()) + "\n";
    }

    public static String log(List<RecallLog.Item> items, int budget, Style style) {
        return PageFitter.fit(items.size(), budget, count -> {
            Table table = new Table();
            items.stream()
                    .limit(count)
                    .forEach(item -> table.row(
                            style.dateAndTime(item.time()),
                            item.agent(),
                            Unicode.abbreviate(item.session(), 36),
                            item.moment().label(),
                            String.join(" ", item.refs())));
            return Amounts.count(items.size(), "injection") + (count < items.size() ? ", " + count + " shown" : "")
                    + "\n" + table
                    + (items.isEmpty()
                            ? ""
                            : "next: precedent read "
                                    + String.join(" ", items.getFirst().refs()) + " -C 0" + style.location() + "\n");
        });
    }
}
