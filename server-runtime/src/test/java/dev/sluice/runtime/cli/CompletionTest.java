package dev.sluice.runtime.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.runtime.testkit.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompletionTest {
    private static final String PRESS_TAB = """
            source "$1"
            COMP_LINE=$2
            read -r -a COMP_WORDS <<<"$2"
            COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
            _complete_sluice 2>/dev/null
            printf '%s\\n' "${COMPREPLY[@]}"
            """;

    @ParameterizedTest
    @CsvSource({"sluice doc, doctor", "sluice key rev, revoke", "sluice failures list --pi, --pipeline"})
    void bashCompletesCommandsAndOptions(String typed, String word, @TempDir Path folder) throws IOException {
        Path script = Files.writeString(
                folder.resolve("script"), Cli.run(Map.of(), "completion").out());

        Process bash = new ProcessBuilder("bash", "-c", PRESS_TAB, "bash", script.toString(), typed).start();

        assertThat(bash.inputReader().lines()).containsExactly(word);
    }
}
