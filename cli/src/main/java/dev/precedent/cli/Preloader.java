package dev.precedent.cli;

import dev.precedent.cli.render.JsonOutput;
import dev.precedent.core.text.redact.Redactor;
import java.util.List;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.store.MMapDirectory;

/**
 * Initialises the libraries that a query needs on a second core, while the first reads the flags. This hides most of
 * the time that loading picocli adds to a cold search.
 */
final class Preloader {
    private Preloader() {}

    static void start(List<String> arguments) {
        Thread.ofPlatform().daemon().name("precedent-preload").start(() -> {
            Codec.getDefault();
            MMapDirectory.supportsMadvise();
            Redactor.DEFAULT.redact("password");
            if (arguments.contains("--json")) {
                JsonOutput.MAPPER.valueToTree(new Sample(arguments));
            }
        });
    }

    private record Sample(List<String> words) {}
}
