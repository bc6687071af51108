package dev.sluice.runtime.testkit;

import dev.sluice.runtime.platform.home.PrivateFiles;
import dev.sluice.runtime.platform.service.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A real OpenSSH server that gives SFTP to holders of its keys. For root it runs as its package's account, so that it needs
 * no system folder, and so that permissions count.
 */
public final class OpenSshServer implements AutoCloseable {
    public static final List<String> HOST_KEY_TYPES = List.of("ed25519", "ecdsa", "rsa");
    private static final boolean ROOT = System.getProperty("user.name").equals("root");

    private final ServerProcess server = new ServerProcess("sshd");
    private final Path folder = openToAll(server.folder());
    private final int port = server.freePort();
    private final String privateKey;
    private int names;

    public OpenSshServer() {
        HOST_KEY_TYPES.forEach(type -> generate("host-" + type, "-t", type, "-N", ""));
        privateKey = newKey("-t", "ed25519", "-N", "");
        start();
    }

    public int port() {
        return port;
    }

    /** The settings of a connector to this server. */
    public Map<String, Object> connector() {
        return Map.of(
                "type",
                "sftp",
                "host",
                Ports.LOOPBACK,
                "port",
                port,
                "user",
                ROOT ? "sshd" : System.getProperty("user.name"),
                "privateKey",
                privateKey,
                "hostKey",
                hostKey("ed25519"));
    }

    /** The fingerprint, as {@code ssh-keygen -l} prints it. */
    public String hostKey(String type) {
        return PrivateFiles.read(folder.resolve("host-" + type + ".txt"))
                .orElseThrow()
                .replaceFirst("(?s).*?(SHA256:\\S+).*", "$1");
    }

    /** Makes a key with these options of {@code ssh-keygen}, lets it sign in, and returns the private key's text. */
    public String newKey(String... options) {
        Path key = generate("key-" + ++names, options);
        try {
            Files.write(
                    folder.resolve("authorized"),
                    Files.readAllBytes(Path.of(key + ".pub")),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.APPEND);
            return Files.readString(key);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** An empty folder that the server may change. It has the same path there. */
    public Path newFolder() throws IOException {
        return openToAll(Files.createDirectory(folder.resolve("files-" + ++names)))
                .toRealPath();
    }

    public static Path openToAll(Path folder) {
        try {
            return Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Starts it again after {@link #kill}, with the same port and keys. */
    public void start() {
        List<String> command = unprivileged("/usr/sbin/sshd", "-D", "-e", "-f", "/dev/null");
        HOST_KEY_TYPES.forEach(type -> command.add("-h" + folder.resolve("host-" + type)));
        List.of(
                        "ListenAddress=" + Ports.LOOPBACK + ":" + port,
                        "AuthorizedKeysFile=" + folder.resolve("authorized"),
                        "PidFile=none",
                        "StrictModes=no",
                        "PasswordAuthentication=no",
                        "KbdInteractiveAuthentication=no",
                        "DisableForwarding=yes",
                        "Subsystem=sftp internal-sftp",
                        "ForceCommand=internal-sftp -d " + folder)
                .forEach(option -> command.add("-o" + option));
        server.start(command, () -> Ports.isListening(Ports.LOOPBACK, port));
    }

    /** Ends the open sessions too. */
    public void kill() {
        server.kill();
    }

    @Override
    public void close() {
        server.close();
    }

    private Path generate(String name, String... options) {
        List<String> command = unprivileged("sh", "-c", "ssh-keygen -f \"$0\" \"$@\" > \"$0.txt\"", name);
        command.addAll(List.of(options));
        TestPrograms.run(folder, command);
        return folder.resolve(name);
    }

    private static List<String> unprivileged(String... command) {
        List<String> whole = new ArrayList<>(
                ROOT ? List.of("setpriv", "--reuid=sshd", "--regid=65534", "--clear-groups") : List.of());
        whole.addAll(List.of(command));
        return whole;
    }
}
