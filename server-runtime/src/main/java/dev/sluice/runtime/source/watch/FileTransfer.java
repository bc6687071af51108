package dev.sluice.runtime.source.watch;

import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.runtime.source.spi.Pull;
import dev.sluice.runtime.source.spi.PullException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** Reads one version of a file, whole or not at all. An {@link IOException} is always the source's. */
final class FileTransfer {
    private static final int BUFFER_BYTES = 64 * 1024;

    private final FileAccess access;
    private final FileInfo file;
    private final Pull pull;
    private String sha256 = "";
    private @Nullable IOException readError;

    FileTransfer(FileAccess access, FileInfo file, Pull pull) {
        this.access = access;
        this.file = file;
        this.pull = pull;
    }

    /** Reads the file only for its digest. */
    void digest() throws IOException {
        copyTo(OutputStream.nullOutputStream());
    }

    /** A {@link PullException} is the raw bucket's. */
    Pull.Stored store(String name) throws IOException, PullException, InterruptedException {
        try {
            return pull.store(name, FileOptions.DETECT, out -> {
                try {
                    copyTo(out);
                } catch (UncheckedIOException writeError) {
                    throw writeError.getCause();
                } catch (IOException e) {
                    readError = e;
                    throw new PullException(name + " was not read to its end.");
                }
            });
        } catch (PullException e) {
            if (readError != null) {
                throw readError;
            }
            throw e;
        }
    }

    /** Of what was last read. */
    String sha256() {
        return sha256;
    }

    private void copyTo(OutputStream out) throws IOException {
        requireUnchanged();
        MessageDigest digest = DigestUtils.getSha256Digest();
        byte[] buffer = new byte[BUFFER_BYTES];
        long size = 0;
        try (InputStream in = access.open(file)) {
            for (int count; size <= file.size() && (count = in.read(buffer)) >= 0; size += count) {
                pull.noteProgress();
                digest.update(buffer, 0, count);
                try {
                    out.write(buffer, 0, count);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        }
        requireUnchanged();
        if (size != file.size()) {
            throw new IOException("It is listed with " + file.size() + " bytes, but " + size
                    + " came. Check the disk or the server that holds it.");
        }
        sha256 = HexFormat.of().formatHex(digest.digest());
    }

    private void requireUnchanged() throws IOException {
        if (!access.find(file.path()).equals(Optional.of(file))) {
            throw new ChangedException();
        }
    }

    /** The file is no longer the version that was listed. */
    static final class ChangedException extends IOException {
        private static final long serialVersionUID = 1L;
    }
}
