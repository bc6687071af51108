package dev.sluice.desktop.shell;

import dev.sluice.desktop.testkit.ConsoleDriver;
import dev.sluice.domain.home.RuntimeAddress;
import java.nio.file.Path;
import java.util.Map;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShellTest {
    @TempDir
    Path folder;

    @Test
    void saysHowToStartARuntimeThatIsNotRunning() {
        Map<String, String> environment = Map.of("SLUICE_HOME", folder.toString());
        try (var console = new ConsoleDriver(() -> RuntimeAddress.find(environment), folder)) {
            console.sees("Not connected", "Start it with: sluice serve");
            console.snapshot("not-connected");

            console.click("Shortcuts");
            console.sees("Keyboard shortcuts");
            console.snapshot("shortcuts");
            console.press(KeyCode.ESCAPE);
            console.seesNo("Keyboard shortcuts");
        }
    }
}
