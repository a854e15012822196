package dev.precedent.cli.render;

import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.recall.Recalled;
import dev.precedent.core.text.Unicode;
import dev.precedent.indexer.store.RecallLog;
import java.util.List;

/** Formats the results of {@code recall}. */
public final class RecallView {
    private RecallView() {}

    public static String text(Answer<Recalled> answer) {
        return (answer.value().found()
                        ? answer.value().text()
                        : "nothing would be injected; precedent search also finds weaker matches")
                + "\n" + CoverageView.text(answer.coverage()) + "\n";
    }

    public static String log(List<RecallLog.Item> items, int budget, Style style) {
        return PageFitter.fit(items.size(), budget, count -> {
            Table table = new Table();
            items.stream()
                    .limit(count)
                    .forEach(item -> table.row(
                            style.date(item.time()) + " " + style.time(item.time()),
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
