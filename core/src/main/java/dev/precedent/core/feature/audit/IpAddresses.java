package dev.precedent.core.feature.audit;

import dev.precedent.core.text.shell.SimpleCommand;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Detects HTTP requests to a literal public IP address. It makes no network lookups. */
final class IpAddresses {
    private static final Set<String> CLIENTS =
            Set.of("curl", "wget", "http", "https", "xh", "aria2c", "Invoke-WebRequest", "iwr");
    private static final Set<String> DOWNLOADERS = Set.of("git", "pip", "pip3", "npm", "pnpm", "yarn", "uv");

    /** Flags of curl and wget whose value is not the address to contact. */
    private static final Set<String> NON_ADDRESS_FLAGS = Set.of(
            "-H",
            "--header",
            "-d",
            "--data",
            "--data-raw",
            "--data-binary",
            "--data-urlencode",
            "--json",
            "-F",
            "-e",
            "--referer",
            "-A",
            "-o",
            "-m",
            "--message",
            "--dns-servers",
            "--interface",
            "--bind-address",
            "--noproxy");

    private static final Pattern URL = Pattern.compile(
            "(?is)(?:--[\\w-]+=|git\\+)?(https?://)?(?:[^/@\\s]*@)?(?:(\\d{1,3})\\.(\\d{1,3})\\.\\d{1,3}\\.\\d{1,3}|\\[([\\da-f:]+)])(?::\\d+)?(?:[/?#].*)?");

    private IpAddresses() {}

    static boolean contactsPublicIp(SimpleCommand command) {
        boolean client = CLIENTS.contains(command.program());
        List<String> words = command.words();
        return (client || DOWNLOADERS.contains(command.program()))
                && IntStream.range(1, words.size())
                        .anyMatch(at -> !NON_ADDRESS_FLAGS.contains(words.get(at - 1))
                                && isPublicIpUrl(words.get(at), !client));
    }

    static boolean isPublicIpUrl(String word, boolean needsScheme) {
        Matcher url = URL.matcher(word);
        if (!url.matches() || (needsScheme && url.group(1) == null)) {
            return false;
        }
        if (url.group(4) != null) {
            return url.group(4).matches("(?i)[23][\\da-f]{3}:.*");
        }
        int first = Integer.parseInt(url.group(2));
        int second = Integer.parseInt(url.group(3));
        return switch (first) {
            case 0, 10, 127 -> false;
            case 100 -> second < 64 || second > 127;
            case 169 -> second != 254;
            case 172 -> second < 16 || second > 31;
            case 192 -> second != 168;
            default -> first < 224;
        };
    }
}
