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

/** A gzip file, which is unpacked again for each pass over its content. */
public final class GzipFile {
    private static final String SUBJECT = "gzip archive";

    private final FileContent packed;
    private final ExpansionBudget expansion;
    private long chargedBytes;

    private GzipFile(FileContent packed, ExpansionBudget expansion) {
        this.packed = packed;
        this.expansion = expansion;
    }

    public static FileContent unpack(FileContent packed, ExpansionBudget expansion) throws IOException {
        var gzip = new GzipFile(packed, expansion);
        gzip.verifyStart();
        return new FileContent(
                packed.name().replaceFirst("(?i)\\.tgz$", ".tar").replaceFirst("(?i)\\.gz$", ""), gzip::open);
    }

    /** Unpacks the first part, to refuse a decompression bomb or a wrong checksum there before any row is read. */
    private void verifyStart() throws IOException {
        try (InputStream in = open()) {
            in.skipNBytes(ReadLimits.EXPANSION_ALLOWANCE + 1);
        } catch (TruncatedFileException | EOFException e) {
            // The file is smaller than the allowance. If it is truncated, its rows are still read, and then that is
            // reported.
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
            throw BadFileException.from(e, SUBJECT);
        }
        return new WatchedStream(in, e -> BadFileException.from(e, SUBJECT), (total, _) -> {
            if (total > ExpansionBudget.allowed(in.getCompressedCount())) {
                throw ExpansionBudget.tooLarge();
            }
            if (total > chargedBytes) {
                expansion.consume(total - chargedBytes);
                chargedBytes = total;
            }
        });
    }
}
