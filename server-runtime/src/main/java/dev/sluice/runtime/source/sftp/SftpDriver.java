package dev.sluice.runtime.source.sftp;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.mongodb.client.MongoDatabase;
import dev.sluice.domain.source.FileSelection;
import dev.sluice.domain.target.Finding;
import dev.sluice.domain.target.SftpKind;
import dev.sluice.domain.target.SftpKind.SftpConnector;
import dev.sluice.runtime.source.spi.PullException;
import dev.sluice.runtime.source.watch.FileAccess;
import dev.sluice.runtime.source.watch.FilePullDriver;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;

/** Fetches from SFTP servers, over one connection for each pull. */
public final class SftpDriver extends FilePullDriver<SftpConnector> {
    /** The type of each pinned host key, by its fingerprint. Servers may ban a client that keeps trying other types. */
    private final Cache<String, String> hostKeyTypes =
            Caffeine.newBuilder().maximumSize(1000).build();

    public SftpDriver(MongoDatabase database, InstantSource clock) {
        super(database, clock);
    }

    @Override
    public List<String> hosts(String name, SftpConnector connector) {
        return List.of(connector.host());
    }

    @Override
    public List<Finding> check(String name, SftpConnector connector, List<FileSelection> sources)
            throws InterruptedException {
        try (FileAccess access = connect(name, connector)) {
            List<Finding> findings = new ArrayList<>(List.of(Finding.good("Signed in to " + connector.host() + " as "
                    + connector.user() + ". Its host key is the pinned one.")));
            findings.addAll(checkFolders(access, sources));
            return findings;
        } catch (UnconfirmedHostKeyException e) {
            return List.of(new Finding(
                    Finding.Level.FAULT,
                    String.valueOf(e.getMessage()),
                    new Finding.Offer(SftpKind.HOST_KEY, e.fingerprint())));
        } catch (PullException e) {
            return List.of(e.finding());
        }
    }

    @Override
    protected FileAccess open(String name, SftpConnector connector) throws PullException, InterruptedException {
        try {
            return connect(name, connector);
        } catch (UnconfirmedHostKeyException e) {
            throw new PullException(String.valueOf(e.getMessage()));
        }
    }

    private FileAccess connect(String name, SftpConnector connector)
            throws UnconfirmedHostKeyException, PullException, InterruptedException {
        var dialer = new SshDialer(name, connector, hostKeyTypes.asMap());
        try {
            return new SftpFileAccess(dialer);
        } catch (UnconfirmedHostKeyException | PullException | InterruptedException | RuntimeException e) {
            dialer.close();
            throw e;
        }
    }
}
