package dev.sluice.runtime.source.sftp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.runtime.source.spi.PullException;
import dev.sluice.runtime.source.watch.ConnectionLostException;
import dev.sluice.runtime.source.watch.FileAccess;
import dev.sluice.runtime.source.watch.FileInfo;
import dev.sluice.runtime.source.watch.FilePaths;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IOSupplier;
import org.apache.sshd.sftp.client.SftpClient;
import org.apache.sshd.sftp.client.extensions.openssh.OpenSSHPosixRenameExtension;
import org.apache.sshd.sftp.client.impl.AbstractSftpClient;
import org.apache.sshd.sftp.client.impl.SftpInputStreamAsync;
import org.apache.sshd.sftp.common.SftpConstants;
import org.apache.sshd.sftp.common.SftpException;

/** An SFTP server's files. A session that has ended is replaced at the next call, and a download then goes on. */
final class SftpFileAccess implements FileAccess {
    /** The largest read that every server must answer in full. */
    private static final int READ_BYTES = 32 * 1024;

    private static final int MOST_RESUMES = 10;

    private final SshDialer dialer;
    private SftpClient client;

    SftpFileAccess(SshDialer dialer) throws UnconfirmedHostKeyException, PullException, InterruptedException {
        this.dialer = dialer;
        this.client = dialer.dial();
    }

    @Override
    public String server() {
        return dialer.server();
    }

    @Override
    public String resolve(String path) throws IOException {
        return call(path, sftp -> {
            String real = sftp.canonicalPath(path.isEmpty() ? "." : toWire(path));
            if (!sftp.stat(real).isDirectory()) {
                throw new NotDirectoryException(path);
            }
            return fromWire(real);
        });
    }

    @Override
    public void list(String folder, IOConsumer<FileInfo> each) throws IOException {
        SftpClient.CloseableHandle handle = call(folder, sftp -> sftp.openDir(toWire(folder)));
        try {
            for (List<SftpClient.DirEntry> page; (page = inSession(folder, () -> client.readDir(handle))) != null; ) {
                for (SftpClient.DirEntry entry : page) {
                    String name = fromWire(entry.getFilename());
                    if (!name.isEmpty() && !name.equals(".") && !name.equals("..") && !name.contains("/")) {
                        each.accept(describe(FilePaths.child(folder, name), entry.getAttributes()));
                    }
                }
            }
        } finally {
            IOUtils.closeQuietly(handle);
        }
    }

    @Override
    public Optional<FileInfo> find(String path) throws IOException {
        try {
            return Optional.of(describe(path, call(path, sftp -> sftp.lstat(toWire(path)))));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    @Override
    public InputStream open(FileInfo file) throws IOException {
        return new Download(file);
    }

    @Override
    public void createFolder(String path) throws IOException {
        run(path, sftp -> sftp.mkdir(toWire(path)));
    }

    /**
     * OpenSSH's plain renaming makes a link and then deletes the old name, which may be another file's by then. Its extension
     * renames in one step, but the library sends only UTF-8 names with it.
     */
    @Override
    public void move(String from, String to) throws IOException {
        run(from, sftp -> {
            OpenSSHPosixRenameExtension atomic = sftp.getExtension(OpenSSHPosixRenameExtension.class);
            if (atomic.isSupported() && UTF_8.newEncoder().canEncode(from + to)) {
                atomic.posixRename(from, to);
            } else {
                sftp.rename(toWire(from), toWire(to));
            }
        });
    }

    @Override
    public void delete(String path) throws IOException {
        run(path, sftp -> sftp.remove(toWire(path)));
    }

    @Override
    public void close() {
        // Tells the server that the session ends on purpose.
        IOUtils.closeQuietly(client, client.getClientSession());
        dialer.close();
    }

    private void run(String path, IOConsumer<SftpClient> request) throws IOException {
        call(path, sftp -> {
            request.accept(sftp);
            return true;
        });
    }

    private <T> T call(String path, IOFunction<SftpClient, T> request) throws IOException {
        if (!client.getClientSession().isOpen()) {
            try {
                client = dialer.dial();
            } catch (UnconfirmedHostKeyException | PullException e) {
                throw new ConnectionLostException(String.valueOf(e.getMessage()), e);
            } catch (InterruptedException e) {
                throw interrupted();
            }
        }
        return inSession(path, () -> request.apply(client));
    }

    /** For a request on an open file or folder, which another session would not know. */
    private <T> T inSession(String path, IOSupplier<T> request) throws IOException {
        try {
            return request.get();
        } catch (SftpException e) {
            throw refusal(path, e);
        } catch (FileSystemException e) {
            throw e;
        } catch (IOException e) {
            client.getClientSession().close(true);
            try {
                throw new ConnectionLostException(dialer.describe(e), e);
            } catch (InterruptedException _) {
                throw interrupted();
            }
        }
    }

    private static InterruptedIOException interrupted() {
        Thread.currentThread().interrupt();
        return new InterruptedIOException();
    }

    private static FileSystemException refusal(String path, SftpException status) {
        return switch (status.getStatus()) {
            case SftpConstants.SSH_FX_NO_SUCH_FILE, SftpConstants.SSH_FX_NO_SUCH_PATH -> new NoSuchFileException(path);
            case SftpConstants.SSH_FX_PERMISSION_DENIED -> new AccessDeniedException(path);
            default ->
                new FileSystemException(
                        path, null, "The server answered \"" + status.getMessage() + "\". Ask its operator why.");
        };
    }

    private static FileInfo describe(String path, SftpClient.Attributes facts) {
        FileInfo.Kind kind = facts.isRegularFile()
                ? FileInfo.Kind.FILE
                : facts.isDirectory() ? FileInfo.Kind.FOLDER : FileInfo.Kind.OTHER;
        Instant modified = facts.getModifyTime() == null
                ? Instant.EPOCH
                : facts.getModifyTime().toInstant();
        return new FileInfo(path, kind, facts.getSize(), modified, modified);
    }

    private static String toWire(String path) {
        return new String(FilePaths.toBytes(path), ISO_8859_1);
    }

    private static String fromWire(String path) {
        return FilePaths.fromBytes(path.getBytes(ISO_8859_1));
    }

    /** Goes on from the same byte after a broken connection, as long as each connection brings something. */
    private final class Download extends InputStream {
        private final FileInfo file;
        private InputStream stream;
        private long position;
        private long resumedAt;
        private int resumes;

        Download(FileInfo file) throws IOException {
            this.file = file;
            this.stream = openAtPosition();
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            try {
                int count = inSession(file.path(), () -> stream.read(buffer, offset, length));
                position += Math.max(0, count);
                return count;
            } catch (ConnectionLostException e) {
                if (position == resumedAt || ++resumes > MOST_RESUMES) {
                    throw e;
                }
                resumedAt = position;
                stream = openAtPosition();
                return read(buffer, offset, length);
            }
        }

        @Override
        public void close() {
            IOUtils.closeQuietly(stream);
        }

        private InputStream openAtPosition() throws IOException {
            String path = toWire(file.path());
            return call(
                    file.path(),
                    sftp -> new SftpInputStreamAsync(
                            (AbstractSftpClient) sftp,
                            READ_BYTES,
                            position,
                            file.size(),
                            path,
                            sftp.open(path, SftpClient.OpenMode.Read)));
        }
    }
}
