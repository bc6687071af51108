package dev.sluice.domain.format.archive;

import dev.sluice.domain.format.io.BadFileException;
import dev.sluice.domain.format.io.FileContent;
import dev.sluice.domain.format.io.ReadLimits;
import dev.sluice.domain.format.io.TruncatedFileException;
import dev.sluice.domain.format.io.WatchedStream;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/** One file inside gzip, unpacked afresh for each pass. */
public final class GzipFile {
    private static final String THING = "gzip archive";

    private final FileContent packed;
    private final ExpansionBudget expansion;
    private long paidFor;

    private GzipFile(FileContent packed, ExpansionBudget expansion) {
        this.packed = packed;
        this.expansion = expansion;
    }

    public static FileContent unpack(FileContent packed, ExpansionBudget expansion) throws IOException {
        var gzip = new GzipFile(packed, expansion);
        gzip.tryOut();
        return new FileContent(
                packed.name().replaceFirst("(?i)\\.tgz$", ".tar").replaceFirst("(?i)\\.gz$", ""), gzip::open);
    }

    /** Refuses a bomb, or a wrong checksum in all but a large file, before any row has been given. */
    private void tryOut() throws IOException {
        try (InputStream in = open()) {
            in.skipNBytes(ReadLimits.EXPANSION_ALLOWANCE + 1);
        } catch (TruncatedFileException | EOFException e) {
            // It is smaller than that. If it is cut short, its rows are still worth having, and its reader will say so.
        }
    }

    private InputStream open() throws IOException {
        InputStream raw = packed.open();
        GzipCompressorInputStream in;
        try {
            in = GzipCompressorInputStream.builder()
                    .setInputStream(new BufferedInputStream(raw, 1 << 16))
                    .setDecompressConcatenated(true)
                    .get();
        } catch (IOException e) {
            raw.close();
            throw BadFileException.from(e, THING);
        }
        return new WatchedStream(in) {
            @Override
            public void passed(long total, boolean ended) throws BadFileException {
                if (total > ExpansionBudget.allowed(in.getCompressedCount())) {
                    throw ExpansionBudget.tooLarge();
                }
                if (total > paidFor) {
                    expansion.consume(total - paidFor);
                    paidFor = total;
                }
            }

            @Override
            public IOException explain(IOException complaint) {
                return BadFileException.from(complaint, THING);
            }
        };
    }
}
