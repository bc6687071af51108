package dev.sluice.runtime.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.domain.raw.RawKeys;
import dev.sluice.domain.raw.RawName;
import dev.sluice.domain.raw.RawNameConvention;
import java.nio.file.Path;
import java.util.Locale;

/** Fuzzes object names. The input is a key, optionally followed by a line that holds a publisher token. */
public final class NamesFuzz {
    private NamesFuzz() {}

    public static void fuzzerTestOneInput(byte[] input) {
        String[] lines = new String(input, UTF_8).split("\n", 2);
        String key = lines[0];
        RawName name = RawName.of(key);

        assertThat(RawName.of("a.pipeline.csv/" + key)).as("in another folder").isEqualTo(name);
        if (key.chars().allMatch(c -> c < 128)) {
            assertThat(RawName.of(key.toUpperCase(Locale.ROOT)))
                    .as("in capitals")
                    .hasSameClassAs(name);
        }
        if (name instanceof RawName.Conventional conventional) {
            assertThat(conventional.pipelineCode()).matches("[A-Za-z0-9_-]{1,64}");
        }
        if (RawKeys.whyInvalid(key).isEmpty()) {
            assertStaysInItsFolder(key);
        }
        String file = RawKeys.fileName(key);
        if (RawNameConvention.hasKnownExtension(file)) {
            assertGeneratedNameReadsBack(file, lines.length > 1 && isToken(lines[1]) ? lines[1] : null);
        }
    }

    /** Checks the key as a store on a file system would resolve it. */
    static void assertStaysInItsFolder(String key) {
        assertThat(new String(key.getBytes(UTF_8), UTF_8)).as("in UTF-8").isEqualTo(key);
        Path path = Path.of("/project", key.replace('\\', '/').replaceAll("[^ -~]", "x"));
        assertThat(path.normalize().toString()).isEqualTo(path.toString()).startsWith("/project/");
    }

    private static void assertGeneratedNameReadsBack(String file, String token) {
        String generated = RawNameConvention.generate("prices", token, file);

        assertThat(RawKeys.whyInvalid(generated)).as(generated).isEmpty();
        assertThat(RawName.of(generated)).isInstanceOfSatisfying(RawName.Conventional.class, read -> {
            assertThat(read.pipelineCode()).isEqualTo("prices");
            assertThat(read.token()).isEqualTo(token);
            if (!read.label().endsWith("~") && RawName.of(file) instanceof RawName.Plain) {
                assertThat(RawNameConvention.comparableName(generated))
                        .isEqualTo(RawNameConvention.comparableName(file));
            }
        });
    }

    private static boolean isToken(String text) {
        try {
            RawNameConvention.checkToken(text);
            return true;
        } catch (IllegalArgumentException refused) {
            return false;
        }
    }
}
