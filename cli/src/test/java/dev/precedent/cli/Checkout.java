package dev.precedent.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A checkout with the real launcher, whose build is the classes under test. It counts the JVMs that it starts. */
record Checkout(Path folder) {
    static Checkout in(Path folder) throws IOException {
        Checkout checkout = new Checkout(folder.toRealPath());
        try (Stream<Path> scripts = Files.walk(Path.of("bin"))) {
            for (Path script : scripts.filter(Files::isRegularFile).toList()) {
                checkout.script("my checkout/cli/" + script, Files.readString(script));
            }
        }
        for (String module : List.of("core", "indexer", "cli")) {
            checkout.script("my checkout/" + module + "/src/main/Source.java", "");
            checkout.script("my checkout/" + module + "/pom.xml", "");
        }
        checkout.script("my checkout/pom.xml", "");
        checkout.script("jdk/release", "JAVA_VERSION=\"99.0.1\"\n");
        checkout.script("jdk/bin/javac", "");
        checkout.script("jdk/bin/java", """
                #!/usr/bin/env bash
                options=()
                while [ "$1" != -cp ]; do
                  case $1 in -D* | --enable*) options+=("$1") ;; esac
                  shift
                done
                [ "$3" = dev.precedent.cli.Main ] || { echo trained >>'%1$s/trainings' && exit 1; }
                echo started >>'%1$s/starts'
                exec '%2$s/bin/java' -XX:TieredStopAtLevel=1 -XX:+UseSerialGC "${options[@]}" @'%1$s/class-path' "${@:3}"
                """.formatted(checkout.folder, System.getProperty("java.home")));
        // Java cannot list the arguments of a process that has more than 4 KB of them.
        checkout.script("class-path", "-cp " + Json.of(System.getProperty("java.class.path")));
        checkout.script(
                "tools/mvn",
                "#!/bin/sh\necho noise\necho built >>'%s/builds'\n: >'%s'\n"
                        .formatted(checkout.folder, checkout.root().resolve("cli/target/launcher/precedent.jar")));
        Files.createSymbolicLink(folder.resolve("tools/precedent"), Path.of("../my checkout/cli/bin/precedent"));
        return checkout;
    }

    Path root() {
        return folder.resolve("my checkout");
    }

    int count(String log) throws IOException {
        return Files.exists(folder.resolve(log))
                ? Files.readAllLines(folder.resolve(log)).size()
                : 0;
    }

    /** The launcher through a link, with none of the developer's own variables. */
    ProcessBuilder command(List<String> arguments) {
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(Stream.of("./precedent"), arguments.stream())
                        .toList())
                .directory(folder.resolve("tools").toFile());
        builder.environment().keySet().retainAll(Set.of("PATH"));
        builder.environment().put("JAVA_HOME", folder.resolve("jdk").toString());
        builder.environment().put("HOME", folder.toString());
        // So that no test starts a background server by accident.
        builder.environment().put("CI", "true");
        builder.environment().merge("PATH", folder.resolve("tools").toString(), (usual, tools) -> tools + ":" + usual);
        return builder;
    }

    Terminal.Result run(String... arguments) throws IOException, InterruptedException {
        return run(command(List.of(arguments)));
    }

    static Terminal.Result run(ProcessBuilder command) throws IOException, InterruptedException {
        Process process = command.start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
        return new Terminal.Result(process.waitFor(), out, err);
    }

    void script(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        Files.setPosixFilePermissions(Files.writeString(file, text), PosixFilePermissions.fromString("rwx------"));
    }
}
