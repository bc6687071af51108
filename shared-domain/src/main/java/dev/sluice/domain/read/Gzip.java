package dev.sluice.domain.read;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/** One file inside gzip, unpacked afresh for each pass. */
final class Gzip {
    private static final String THING = "gzip archive";

    private final Content packed;
    private final Expansion expansion;
    private long paidFor;

    private Gzip(Content packed, Expansion expansion) {
        this.packed = packed;
        this.expansion = expansion;
    }

    static Content unpack(Content packed, Expansion expansion) throws IOException {
        var gzip = new Gzip(packed, expansion);
        gzip.tryOut();
        return new Content(
                packed.name().replaceFirst("(?i)\\.tgz$", ".tar").replaceFirst("(?i)\\.gz$", ""), gzip::open);
    }

    /** Refuses a bomb, or a wrong checksum in all but a large file, before any row has been given. */
    private void tryOut() throws IOException {
        try (InputStream in = open()) {
            in.skipNBytes(Limits.EXPANSION_ALLOWANCE + 1);
        } catch (CutShort | EOFException e) {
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
            throw BadFile.from(e, THING);
        }
        return new WatchedStream(in) {
            @Override
            void passed(long total, boolean ended) throws BadFile {
                if (total > Expansion.allowed(in.getCompressedCount())) {
                    throw Expansion.tooLarge();
                }
                if (total > paidFor) {
                    expansion.spend(total - paidFor);
                    paidFor = total;
                }
            }

            @Override
            IOException explain(IOException complaint) {
                return BadFile.from(complaint, THING);
            }
        };
    }
}
