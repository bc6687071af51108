package dev.sluice.runtime.source.folder;

import com.mongodb.client.MongoDatabase;
import dev.sluice.domain.home.Home;
import dev.sluice.domain.source.FileSelection;
import dev.sluice.domain.target.Connector;
import dev.sluice.domain.target.Finding;
import dev.sluice.runtime.source.watch.FileAccess;
import dev.sluice.runtime.source.watch.FilePullDriver;
import java.time.InstantSource;
import java.util.List;

/** Fetches from the folders of this machine, other than Sluice's home. */
public final class FolderDriver extends FilePullDriver<Connector.BuiltIn> {
    private final Home home;

    public FolderDriver(MongoDatabase database, Home home, InstantSource clock) {
        super(database, clock);
        this.home = home;
    }

    @Override
    public List<String> hosts(String name, Connector.BuiltIn connector) {
        return List.of();
    }

    @Override
    public List<Finding> check(String name, Connector.BuiltIn connector, List<FileSelection> sources)
            throws InterruptedException {
        return sources.isEmpty()
                ? List.of(Finding.good("Sources can fetch from the folders of the machine that Sluice runs on."))
                : checkFolders(open(name, connector), sources);
    }

    @Override
    protected FileAccess open(String name, Connector.BuiltIn connector) {
        return new LocalFileAccess(home);
    }
}
