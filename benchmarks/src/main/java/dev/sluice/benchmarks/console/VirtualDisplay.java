package dev.sluice.benchmarks.console;

import java.io.IOException;
import java.nio.IntBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;

/** An X server with no monitor, whose picture can be read without asking anything of the program that drew it. */
final class VirtualDisplay implements AutoCloseable {
    private static final int WIDTH = 1600;
    private static final int HEIGHT = 1000;

    /** It shares no factor with the width, so that the samples do not line up in columns. */
    private static final int STRIDE = 37;

    private final Process server;
    private final String number;
    private final IntBuffer pixels;

    /** Some of the pixels at one moment. */
    static final class Picture {
        private final int[] samples;

        private Picture(int[] samples) {
            this.samples = samples;
        }

        /** The share of the pixels, from 0 to 1. */
        double differenceFrom(Picture other) {
            return IntStream.range(0, samples.length)
                            .filter(at -> samples[at] != other.samples[at])
                            .count()
                    / (double) samples.length;
        }
    }

    VirtualDisplay(Path folder) throws IOException {
        Files.createDirectories(folder);
        try {
            server = new ProcessBuilder(
                            "Xvfb",
                            "-displayfd",
                            "1",
                            "-nolisten",
                            "tcp",
                            "-noreset",
                            "-fbdir",
                            folder.toString(),
                            "-screen",
                            "0",
                            WIDTH + "x" + HEIGHT + "x24")
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
        } catch (IOException e) {
            throw new IOException("This case opens real windows. Install Xvfb (Debian: xvfb).", e);
        }
        try {
            number = server.inputReader().lines().findFirst().orElseThrow(() -> new IOException("Xvfb did not start."));
            // The file is a header, then four bytes for each pixel.
            try (var file = FileChannel.open(folder.resolve("Xvfb_screen0"))) {
                long size = 4L * WIDTH * HEIGHT;
                pixels = file.map(FileChannel.MapMode.READ_ONLY, file.size() - size, size)
                        .asIntBuffer();
            }
        } catch (IOException e) {
            server.destroy();
            throw e;
        }
    }

    Map<String, String> variables() {
        return Map.of("DISPLAY", ":" + number, "GDK_BACKEND", "x11");
    }

    Picture picture() {
        return new Picture(IntStream.range(0, pixels.limit() / STRIDE)
                .map(at -> pixels.get(at * STRIDE))
                .toArray());
    }

    @Override
    public void close() {
        server.destroy();
        server.onExit().join();
    }
}
