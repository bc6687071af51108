package dev.sluice.benchmarks.harness;

import dev.sluice.runtime.platform.service.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The OpenSSH server that is installed. It gives SFTP, and nothing else, to the holder of one key. */
public final class SftpServer extends ChildServer {
    private static final String SSHD_ACCOUNT = "sshd";

    private final String program;
    private final Map<String, Object> connector;

    public SftpServer() throws IOException, InterruptedException {
        // Before the account is looked up, which comes with the program.
        this(installed("sshd", "openssh-server"));
    }

    /** Under its package's account, it needs no system folder. */
    private SftpServer(String program) throws IOException, InterruptedException {
        super("openssh", SSHD_ACCOUNT);
        this.program = program;
        for (String key : List.of("host", "user")) {
            run(List.of("ssh-keygen", "-t", "ed25519", "-N", "", "-f", key));
        }
        connector = Map.of(
                "type",
                "sftp",
                "host",
                Ports.LOOPBACK,
                "port",
                port,
                "user",
                account,
                "privateKey",
                Files.readString(folder.resolve("user")),
                "hostKey",
                run(List.of("ssh-keygen", "-l", "-f", "host.pub")).split(" ", -1)[1]);
        Files.createDirectory(files());
        Files.writeString(folder.resolve("config"), """
                ListenAddress %1$s:%2$d
                HostKey "%3$s/host"
                AuthorizedKeysFile "%3$s/user.pub"
                AuthenticationMethods publickey
                PidFile none
                StrictModes no
                DisableForwarding yes
                Subsystem sftp internal-sftp
                ForceCommand internal-sftp -R -d "%3$s"
                """.formatted(Ports.LOOPBACK, port, folder));
        start();
    }

    /** The settings of a connector to this server. */
    public Map<String, Object> connector() {
        return connector;
    }

    /** A folder that the server can read. It has the same path there. */
    public Path files() {
        return folder.resolve("files");
    }

    @Override
    protected List<String> command() {
        return List.of(program, "-D", "-e", "-f", "config");
    }
}
