package dev.sluice.benchmarks.files;

import dev.sluice.benchmarks.harness.BenchRuntime;
import dev.sluice.benchmarks.harness.Case;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.LongStream;

/**
 * A CSV file with eight columns and about 58 bytes to a row.
 *
 * @param badEvery how many rows there are to each bad one; 0 for none
 * @param addedVolume is added to the volume of every row
 */
public record TradeFile(Path path, int rows, int badEvery, int addedVolume) {
    static final String HEADER = "id,symbol,day,open,close,volume,venue,settled";

    private static final List<String> VENUES = List.of("London", "New York", "Frankfurt", "Tokyo", "Mumbai");
    private static final LocalDate FIRST_DAY = LocalDate.of(2024, 1, 1);

    TradeFile(Path path, int rows, int badEvery) {
        this(path, rows, badEvery, 0);
    }

    TradeFile write(String header) throws IOException {
        try (Writer out = Files.newBufferedWriter(path)) {
            out.write(header + "\n");
            for (long id = 1; id <= rows; id++) {
                out.write(row(id, isBad(id), addedVolume));
            }
        }
        return this;
    }

    static TradeFile good(BenchRuntime runtime, int rows) throws IOException {
        return new TradeFile(runtime.scratch("good-" + rows + ".csv"), rows, 0).write(HEADER);
    }

    /** One row in ten is bad, in one of two ways. */
    public static TradeFile withBad(BenchRuntime runtime, int bad) throws IOException {
        return new TradeFile(runtime.scratch("bad-" + bad + ".csv"), bad * 10, 10).write(HEADER);
    }

    /** The same ids, each with another volume. */
    TradeFile corrected() throws IOException {
        return new TradeFile(path.resolveSibling("corrected-" + path.getFileName()), rows, badEvery, addedVolume + 1)
                .write(HEADER);
    }

    static String row(long id, boolean bad, int addedVolume) {
        long mixed = mix(id);
        return id + ",SYM" + mixed % 5000 + "," + FIRST_DAY.plusDays(id % 730) + "," + price(mixed) + ","
                + (bad && id % 3 != 0 ? "n/a" : price(mixed / 7)) + ","
                + (bad && id % 3 == 0 ? "many" : mixed + addedVolume) + ","
                + VENUES.get((int) (mixed % VENUES.size())) + "," + (id % 4 != 0) + "\n";
    }

    public long bad() {
        return badEvery == 0 ? 0 : rows / badEvery;
    }

    long good() {
        return rows - bad();
    }

    void expectStored(long count, long sumOfIds, long sumOfVolumes) {
        Case.expect("Rows at the target", good(), count);
        Case.expect("The sum of their ids", goodIds().sum(), sumOfIds);
        Case.expect(
                "The sum of their volumes",
                goodIds().map(id -> mix(id) + addedVolume).sum(),
                sumOfVolumes);
    }

    private LongStream goodIds() {
        return LongStream.rangeClosed(1, rows).filter(id -> !isBad(id));
    }

    private static long mix(long id) {
        return id * 2_654_435_761L % 1_000_003;
    }

    private boolean isBad(long id) {
        return badEvery != 0 && id % badEvery == 0;
    }

    private static String price(long seed) {
        return (10 + seed % 990) + "." + (10 + seed % 89);
    }
}
