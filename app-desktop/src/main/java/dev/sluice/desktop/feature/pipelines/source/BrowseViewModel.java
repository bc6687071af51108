package dev.sluice.desktop.feature.pipelines.source;

import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.source.SourceApi;
import dev.sluice.domain.api.source.SourceApi.Item;
import dev.sluice.domain.api.source.SourceApi.Listing;
import dev.sluice.domain.model.name.ProjectRef;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** What one connector holds: its folders and files, or its tables and their columns. */
public final class BrowseViewModel {
    final Loader<Listing> listing;

    /** The columns of the selected table. */
    final Loader<Listing> columns;

    /** The place that is listed, which the user may also type. Empty for the top. */
    final StringProperty location = new SimpleStringProperty("");

    private final Workspace workspace;
    private final ProjectRef project;
    private final String connector;

    BrowseViewModel(Workspace workspace, ProjectRef project, String connector) {
        this.workspace = workspace;
        this.project = project;
        this.connector = connector;
        listing = workspace.<Listing>loader().onValue(now -> location.set(Objects.toString(now.path(), "")));
        columns = workspace.loader();
    }

    void open(String path) {
        location.set(path);
        columns.clear();
        listing.load(list(path));
    }

    /** The path is the runtime's or a server's, so this machine's rules for paths do not apply to it. */
    void up() {
        open(location.get().replaceFirst("[^/\\\\]+[/\\\\]*$", "").replaceFirst("(?<=[^:/\\\\])[/\\\\]+$", ""));
    }

    void select(@Nullable Item item) {
        if (item != null && item.kind() == SourceApi.ItemKind.TABLE) {
            columns.load(list(item.path()));
        } else {
            columns.clear();
        }
    }

    /** The pattern for files of this one's kind, such as *.csv. */
    static Optional<String> patternFor(Item file) {
        Matcher extension = Pattern.compile("\\.\\p{Alnum}+$").matcher(file.name());
        return extension.find() ? Optional.of("*" + extension.group()) : Optional.empty();
    }

    void release() {
        listing.release();
        columns.release();
    }

    private Callable<Listing> list(String path) {
        return workspace.request(
                SourceApi.BROWSE, new SourceApi.Browsing(project, connector, path.isEmpty() ? null : path));
    }
}
