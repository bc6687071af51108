package dev.sluice.runtime.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Removes the names of the recording machine and its user from a fixture. */
final class FixtureAnonymizer {
    private static final Pattern PAYLOAD = Pattern.compile("(?<=\"(?:data|base64)\": ?\")[A-Za-z0-9+/=]+");

    private FixtureAnonymizer() {}

    /** The text with workers and authors renamed. Fails if it still names this host, its user or one of its folders. */
    static String of(String name, String text) {
        String host = ManagementFactory.getRuntimeMXBean().getName().replaceFirst(".*@", "");
        String user = System.getProperty("user.name");
        String renamed = text.replaceAll("[0-9]+@" + Pattern.quote(host) + "\\b", "1@worker")
                .replace('"' + user + '"', "\"owner\"");
        List<String> words = List.of(host, user);
        List<String> folders = List.of("user.home", "java.io.tmpdir", "user.dir", "java.home").stream()
                .map(System::getProperty)
                .toList();
        String readable = PAYLOAD.matcher(renamed).replaceAll("") + decoded(renamed);
        for (String word : words) {
            Pattern alone = Pattern.compile("(?<![\\w+])" + Pattern.quote(word) + "(?![\\w+])");
            assertThat(alone.matcher(readable).find())
                    .as("whether %s names %s", name, word)
                    .isFalse();
        }
        assertThat(folders).as("folders that %s may not name", name).noneMatch(path -> readable.contains(path + "/"));
        return renamed;
    }

    private static String decoded(String text) {
        var all = new StringBuilder();
        PAYLOAD.matcher(text)
                .results()
                .map(MatchResult::group)
                .forEach(code ->
                        all.append('\n').append(new String(Base64.getDecoder().decode(code), StandardCharsets.UTF_8)));
        return all.toString();
    }
}
