package dev.sluice.runtime.ops.backup;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;

/** One digest over a backup's entries, which changes if any is altered, renamed, added or left out. */
final class BackupChecksum {
    private final MessageDigest digest = DigestUtils.getSha256Digest();

    void begin(TarArchiveEntry entry) {
        digest.update((entry.getName() + "\0" + entry.getSize() + "\0").getBytes(StandardCharsets.UTF_8));
    }

    void add(byte[] content, int length) {
        digest.update(content, 0, length);
    }

    byte[] finish() {
        return (HexFormat.of().formatHex(digest.digest()) + "\n").getBytes(StandardCharsets.UTF_8);
    }
}
