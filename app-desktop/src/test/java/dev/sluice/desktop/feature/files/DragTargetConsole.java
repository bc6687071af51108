package dev.sluice.desktop.feature.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.desktop.testkit.ConsoleDriver;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.domain.home.RuntimeAddress;
import dev.sluice.domain.model.name.PipelineRef;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.geometry.Point2D;

/** The console's half of {@link RealDragTest}. It needs a JVM of its own, because the others' JavaFX has no display. */
final class DragTargetConsole {
    private DragTargetConsole() {}

    /** Takes the console's folder, the pipeline, and the file that holds the other window's output. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        PipelineRef pipeline = PipelineRef.parse(arguments[1]);
        String organisation = pipeline.project().organisation();
        try (var console = new ConsoleDriver(() -> RuntimeAddress.find(System.getenv()), Path.of(arguments[0]))) {
            console.go(Place.of(Section.FILES));
            console.type("Filter pipelines", organisation);
            pickUp(console, Path.of(arguments[2]));
            dropOn(console, pipeline);

            console.sees("march.csv", Formats.path(pipeline), "2 of the first 50 rows would fail");
            console.click("Upload 1 file");
            console.sees("100 read, 96 delivered, 4 failed");

            console.go(Place.of(Section.FAILURES));
            console.type("Filter pipelines", organisation);
            console.eventually(() -> assertThat(console.row("Stock prices")).containsExactly("Stock prices", "4"));
        } finally {
            Platform.exit();
        }
    }

    private static void pickUp(ConsoleDriver console, Path windowOutput) {
        var icon = new Point2D(DragSourceWindow.X + DragSourceWindow.SIZE / 2.0, DragSourceWindow.SIZE / 2.0);
        console.eventually(() -> {
            moveTo(icon);
            pointer("mousedown", "1");
            for (int step = 1; step <= 3; step++) {
                moveTo(icon.add(-10.0 * step, 0));
            }
            assertThat(Files.readString(windowOutput)).contains(DragSourceWindow.DRAGGING);
        });
    }

    private static void dropOn(ConsoleDriver console, PipelineRef pipeline) throws IOException, InterruptedException {
        console.eventually(() -> {
            Point2D line = console.centre("Stock prices");
            moveTo(line.add(4, 0));
            moveTo(line);
            assertThat(console.text()).contains("Drop to upload to " + Formats.path(pipeline));
        });
        console.snapshot("files-drop");
        pointer("mouseup", "1");
    }

    private static void moveTo(Point2D point) throws IOException, InterruptedException {
        pointer("mousemove", String.valueOf((int) point.getX()), String.valueOf((int) point.getY()));
    }

    /** In a drag two programs exchange messages, so each pointer command is followed by a pause for the answer. */
    private static void pointer(String... arguments) throws IOException, InterruptedException {
        List<String> command = Stream.of(List.of("xdotool"), List.of(arguments), List.of("sleep", "0.2"))
                .flatMap(List::stream)
                .toList();
        assertThat(new ProcessBuilder(command).inheritIO().start().waitFor()).isZero();
    }
}
