package dev.sluice.desktop.shell;

import dev.sluice.desktop.ui.ConsoleFiles;
import dev.sluice.desktop.ui.Theme;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineRef;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The window's state when it was last closed. A missing or damaged file gives the defaults. */
record WindowPreferences(
        int format,
        @Nullable Theme theme,
        @Nullable Bounds window,
        @Nullable String screen,
        @Nullable PipelineRef pipeline) {
    static final int FORMAT = 1;

    private static final String FILE = "window.json";
    private static final System.Logger LOG = System.getLogger(WindowPreferences.class.getName());

    /** The size and place are those from before the window was maximised. */
    record Bounds(double x, double y, double width, double height, boolean maximised) {}

    static WindowPreferences read(Path folder) {
        var defaults = new WindowPreferences(FORMAT, null, null, null, null);
        try {
            return Objects.requireNonNullElse(
                    Json.MAPPER.readValue(Files.readAllBytes(folder.resolve(FILE)), WindowPreferences.class), defaults);
        } catch (IOException e) {
            return defaults;
        }
    }

    void write(Path folder) {
        try {
            ConsoleFiles.write(folder.resolve(FILE), Json.pretty(this));
        } catch (IOException e) {
            LOG.log(Level.WARNING, "Could not remember the window in " + folder, e);
        }
    }
}
