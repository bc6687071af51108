package dev.sluice.runtime.source.files.raw;

import dev.sluice.domain.format.io.FileSource;
import dev.sluice.domain.raw.RawKeys;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** An object version as the readers take it. It works out the content's digest on the way. */
public final class ObjectSource implements FileSource {
    private static final int LARGEST_KEPT = 1 << 20;

    private final RawBucket bucket;
    private final ObjectVersion version;
    private volatile @Nullable String sha256;
    private volatile byte @Nullable [] content;

    ObjectSource(RawBucket bucket, ObjectVersion version) {
        this.bucket = bucket;
        this.version = version;
    }

    @Override
    public String name() {
        return RawKeys.fileName(version.key());
    }

    @Override
    public long size() {
        return version.size();
    }

    @Override
    public Instant arrived() {
        return version.time();
    }

    /** Reading throws an {@link ObjectGoneException} if the version no longer exists. */
    @Override
    public InputStream open() throws IOException {
        byte[] kept = content;
        return kept == null ? new Download(bucket.open(version, 0)) : new ByteArrayInputStream(kept);
    }

    public ObjectVersion version() {
        return version;
    }

    /** Whether {@link #computeSha256} costs no second download. */
    public boolean hasCheapDigest() {
        return sha256 != null || version.size() <= LARGEST_KEPT;
    }

    /** Reads the object unless its digest is known. A small one is kept, so that it is not fetched again. */
    public String computeSha256() throws IOException {
        if (sha256 == null) {
            try (InputStream in = open()) {
                if (version.size() <= LARGEST_KEPT) {
                    content = in.readAllBytes();
                } else {
                    in.transferTo(OutputStream.nullOutputStream());
                }
            }
        }
        // An empty object gives no read at which the digest is finished.
        return sha256().orElseGet(() -> DigestUtils.sha256Hex(""));
    }

    /** In hex, once some stream has been read to its end. */
    public Optional<String> sha256() {
        return Optional.ofNullable(sha256);
    }

    /** Takes up a broken connection where it broke: a store drops one that idles while a target is slow. */
    private final class Download extends InputStream {
        private final MessageDigest digest = DigestUtils.getSha256Digest();
        private InputStream connection;
        private long position;

        Download(InputStream connection) {
            this.connection = connection;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            if (length == 0 || position >= version.size()) {
                return length == 0 ? 0 : -1;
            }
            int read;
            try {
                read = take(into, offset, length);
            } catch (IOException e) {
                if (Thread.currentThread().isInterrupted()) {
                    throw e;
                }
                connection.close();
                connection = bucket.open(version, position);
                read = take(into, offset, length);
            }
            position += read;
            if (sha256 == null) {
                digest.update(into, offset, read);
                if (position == version.size()) {
                    sha256 = HexFormat.of().formatHex(digest.digest());
                }
            }
            return read;
        }

        @Override
        public void close() throws IOException {
            connection.close();
        }

        private int take(byte[] into, int offset, int length) throws IOException {
            int read = connection.read(into, offset, length);
            if (read < 0) {
                throw new EOFException("The object store broke off before the end of " + version.key() + ".");
            }
            return read;
        }
    }
}
