package dev.sluice.runtime.source.folder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.domain.api.source.SourceApi;
import dev.sluice.domain.home.Home;
import dev.sluice.domain.source.FileSelection;
import dev.sluice.domain.source.FileSelection.Afterwards;
import dev.sluice.domain.target.Connector;
import dev.sluice.runtime.source.watch.FilePullContract;
import dev.sluice.runtime.source.watch.RecordingPull;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderDriverTest extends FilePullContract<Connector.BuiltIn> {
    @TempDir
    Path temporary;

    @Override
    protected FolderDriver newDriver(InstantSource clock) {
        return new FolderDriver(database, new Home(temporary.resolve("home"), temporary.resolve("cache")), clock);
    }

    @Override
    protected Connector.BuiltIn newConnector() {
        return new Connector.BuiltIn();
    }

    @Override
    protected Path newFolder() throws IOException {
        return Files.createTempDirectory(temporary, "in").toRealPath();
    }

    @Test
    void sluicesHomeIsNeverUsedAsASubfolderOrThroughALink() throws Exception {
        put("sluice/secrets/key.csv", "secret");
        put("disk/table.csv", "secret");
        put("a.csv", "1");
        Path home = Files.createSymbolicLink(temporary.resolve("home"), folder.resolve("sluice"));
        Files.createSymbolicLink(home.resolve("data"), folder.resolve("disk"));

        assertThat(settle().committed).containsExactly("a.csv=1");
        assertThat(driver.browse("local", connector, folder.toString()).items())
                .extracting(SourceApi.Item::name)
                .containsExactly("a.csv");
        for (Path path : List.of(home, home.resolve("secrets"), folder.resolve("disk"))) {
            source = new FileSelection(path.toString(), "*", true, Afterwards.LEAVE, "done", Duration.ZERO);
            assertThatThrownBy(this::pull).hasMessageContaining("Sluice's home");
            assertThatThrownBy(() -> driver.sample("local", connector, source)).hasMessageContaining("Sluice's home");
            assertThatThrownBy(() -> driver.browse("local", connector, path.toString()))
                    .hasMessageContaining("Sluice's home");
        }

        put("b.csv", "2");
        source = new FileSelection(folder.toString(), "*", false, Afterwards.MOVE, "sluice", Duration.ZERO);
        assertThatThrownBy(this::pull).hasMessageContaining("Sluice's home");
        assertThat(home.resolve("b.csv")).doesNotExist();

        source = new FileSelection("in", "*", false, Afterwards.LEAVE, "done", Duration.ZERO);
        assertThatThrownBy(this::pull).hasMessageContaining("whole path");
    }

    @Test
    void aSubfolderThatBecomesALinkDuringAPullIsNotFollowed() throws Exception {
        put("a.csv", "1");
        put("sub/b.csv", "2");
        RecordingPull pull = newPull();
        pull.afterWrite = _ -> Uncheck.run(() -> Files.createSymbolicLink(
                folder.resolve("sub"), Files.move(folder.resolve("sub"), temporary.resolve("outside"))));

        assertThatThrownBy(() -> settle(pull)).hasMessageContaining("is a link");
        assertThat(pull.committed).containsExactly("a.csv=1");
    }

    @Test
    void aRewriteThatKeepsTheSizeAndTheTimeIsSeen() throws Exception {
        Path file = put("a.csv", "one");
        FileTime time = Files.getLastModifiedTime(file);
        Object changed = Files.getAttribute(file, "unix:ctime");
        settle();
        // The driver's wait took no real time, so the file system's clock may not have ticked yet.
        do {
            Files.setLastModifiedTime(put("a.csv", "two"), time);
        } while (Files.getAttribute(file, "unix:ctime").equals(changed));

        assertThat(settle().committed).containsExactly("a.csv=two");
    }
}
