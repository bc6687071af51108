package dev.sluice.domain.format.archive;

import dev.sluice.domain.format.io.FileContent;
import dev.sluice.domain.format.io.FileNames;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/** The kind of archive that a file's first bytes show it to be. */
public enum Packaging {
    NONE,
    GZIP,
    ZIP,
    TAR;

    private static final int TAR_MAGIC_AT = 257;

    public static Packaging of(FileContent content) throws IOException {
        String start = content.start(512, StandardCharsets.ISO_8859_1);
        if (start.startsWith("\u001F\u008B")) {
            return GZIP;
        }
        if (start.startsWith("PK\u0003\u0004") || start.startsWith("PK\u0005\u0006")) {
            return ZIP;
        }
        boolean hasTarMagic = start.startsWith("ustar\0", TAR_MAGIC_AT) || start.startsWith("ustar  \0", TAR_MAGIC_AT);
        // The oldest tar format has no magic number, so there the name decides.
        boolean namedTar = FileNames.extension(content.name()).equals("tar") && !start.isEmpty();
        return hasTarMagic || namedTar ? TAR : NONE;
    }
}
