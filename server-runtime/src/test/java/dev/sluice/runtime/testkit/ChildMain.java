package dev.sluice.runtime.testkit;

import dev.sluice.runtime.cli.Main;

/** The {@code sluice} program, which stops cleanly when the test's JVM goes away, however that happens. */
public final class ChildMain {
    private ChildMain() {}

    public static void main(String[] arguments) {
        ProcessHandle.current().parent().ifPresent(parent -> {
            var _ = parent.onExit().thenRun(() -> System.exit(1));
        });
        Main.main(arguments);
    }
}
