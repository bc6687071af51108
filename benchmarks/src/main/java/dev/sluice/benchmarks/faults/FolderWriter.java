package dev.sluice.benchmarks.faults;

import dev.sluice.domain.source.FileSelection.Afterwards;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Writes CSV files into a watched folder, in pieces that end in the middle of a row. Most grow under their own name, and
 * the others under a temporary one. A name is used again as soon as its file has been moved away.
 */
final class FolderWriter extends SourceWriter {
    private static final Duration STILL_FOR = Duration.ofSeconds(5);
    private static final int PIECES = 4;

    private final String connector;
    private final Path folder;
    private final Afterwards afterwards;

    /** The digest of each file, with its first uid. */
    private final Map<String, String> files = new ConcurrentHashMap<>();

    FolderWriter(String name, String connector, Path folder, Afterwards afterwards) {
        super(name);
        this.connector = connector;
        this.folder = folder;
        this.afterwards = afterwards;
    }

    @Override
    Map<String, Object> source() {
        return Map.of(
                "connector",
                connector,
                "path",
                folder.toString(),
                "afterwards",
                afterwards.code(),
                "stillFor",
                STILL_FOR.toSeconds() + "s",
                "every",
                "1s");
    }

    @Override
    void start(Senders senders, Callable<Boolean> goOn, Random seeds) {
        var random = new Random(seeds.nextLong());
        senders.start(() -> {
            for (int number = 0; goOn.call(); number++) {
                write(name + "-" + number + "-", random);
            }
            return name;
        });
    }

    /** Each file must lie, whole and once, where {@code afterwards} puts it. */
    @Override
    void checkPlace(Findings findings) throws IOException {
        Path due = afterwards == Afterwards.MOVE ? folder.resolve("done") : folder;
        Map<String, String> missing = new HashMap<>(files);
        try (Stream<Path> all = Files.walk(folder)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                if (!due.equals(file.getParent())
                        || missing.remove(DigestUtils.sha256Hex(Files.readAllBytes(file))) == null) {
                    findings.note("files out of place", folder.relativize(file).toString());
                }
            }
        }
        missing.values().forEach(uid -> findings.note("files missing", "that of " + uid));
    }

    private void write(String prefix, Random random) throws IOException, InterruptedException {
        List<String> uids = IntStream.range(0, random.nextInt(200, 1600))
                .mapToObj(row -> prefix + row)
                .toList();
        byte[] content = uids.stream()
                .map(uid -> uid + "," + noteOf(uid) + "\n")
                .collect(Collectors.joining("", "uid,note\n", ""))
                .getBytes(StandardCharsets.UTF_8);
        Path file = Stream.iterate(0, number -> number + 1)
                .map(number -> folder.resolve("drop-" + number + ".csv"))
                .filter(Files::notExists)
                .findFirst()
                .orElseThrow();
        boolean temporary = random.nextInt(3) == 0;
        Path growing = temporary ? Path.of(file + ".part") : file;
        try (OutputStream out = Files.newOutputStream(growing, StandardOpenOption.CREATE_NEW)) {
            long lastWrite = System.nanoTime();
            for (int piece = 0; piece < PIECES; piece++) {
                Thread.sleep(random.nextInt(100, 600));
                long began = System.nanoTime();
                int from = content.length * piece / PIECES;
                out.write(content, from, content.length * (piece + 1) / PIECES - from);
                if (!temporary && piece > 0 && System.nanoTime() - lastWrite > STILL_FOR.toNanos()) {
                    throw new IllegalStateException(
                            "This machine held up the writer of " + file
                                    + " for longer than stillFor, so half of it may rightly be taken. Run again when it is less busy.");
                }
                lastWrite = began;
            }
        }
        if (temporary) {
            Files.move(growing, file);
        }
        files.put(DigestUtils.sha256Hex(content), uids.getFirst());
        written.addAll(uids);
    }
}
