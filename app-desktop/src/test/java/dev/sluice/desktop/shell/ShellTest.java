package dev.sluice.desktop.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.desktop.testkit.ConsoleDriver;
import dev.sluice.desktop.testkit.Fx;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.domain.home.RuntimeAddress;
import dev.sluice.runtime.testkit.SharedRuntime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShellTest {
    @TempDir
    Path folder;

    @Test
    void saysHowToStartAStoppedRuntimeAndReconnectsOnceItRuns() {
        var environment = new AtomicReference<>(Map.of("SLUICE_HOME", folder.toString()));
        try (var console = new ConsoleDriver(() -> RuntimeAddress.find(environment.get()), folder)) {
            console.go(Place.of(Section.FILES));
            console.sees("Not connected", "Start it with: sluice serve", "Could not load the receipts");
            console.snapshot("not-connected");

            environment.set(SharedRuntime.get().environment());

            console.sees("Connected to 127.0.0.1", "MongoDB", "MinIO", "Temporal");
            console.seesNo("Could not load");
            console.seesNo("sluice serve");
        }
    }

    @Test
    void reopensOnTheScreenAndInTheThemeThatItWasLeftWith() throws IOException {
        Files.writeString(folder.resolve("window.json"), "{\"format\": 1, \"theme\": ");
        try (ConsoleDriver console = offline()) {
            console.click("Files");
            console.click("Dark theme");
        }
        try (ConsoleDriver console = offline()) {
            console.sees("Light theme", "Raw bucket");
        }
    }

    @Test
    void aDialogKeepsTheKeyboardUntilEscapeClosesIt() {
        try (ConsoleDriver console = offline()) {
            console.go(Place.of(Section.FILES));
            console.press(KeyCode.F1);
            console.sees("Keyboard shortcuts", "Upload a folder");
            console.snapshot("shortcuts");
            console.press(KeyCode.SHORTCUT, KeyCode.DIGIT1);
            console.press(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.D);
            console.sees("Light theme");
            console.press(KeyCode.TAB);
            console.eventually(() -> assertThat(Fx.get(console.find(Button.class, "Close")::isFocused))
                    .isTrue());

            console.press(KeyCode.ESCAPE);
            console.seesNo("Keyboard shortcuts");
            console.sees("Raw bucket");
            console.press(KeyCode.SHORTCUT, KeyCode.DIGIT1);
            console.seesNo("Raw bucket");
        }
    }

    private ConsoleDriver offline() {
        return new ConsoleDriver(() -> RuntimeAddress.find(Map.of("SLUICE_HOME", folder.toString())), folder);
    }
}
