package dev.sluice.desktop.feature.access.users;

import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.AuditApi;
import dev.sluice.domain.api.AuditApi.Entries;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** The filters of the audit log, and the page of it that is shown. */
final class AuditViewModel {
    private static final int PAGE = 100;

    /** How far back to look; a null length means no limit. */
    record TimeSpan(String label, @Nullable Duration length) {}

    static final List<TimeSpan> SPANS = List.of(
            new TimeSpan("Any time", null),
            new TimeSpan("Last hour", Duration.ofHours(1)),
            new TimeSpan("Last 24 hours", Duration.ofDays(1)),
            new TimeSpan("Last 7 days", Duration.ofDays(7)),
            new TimeSpan("Last 30 days", Duration.ofDays(30)));

    final StringProperty organisation = new SimpleStringProperty("");
    final StringProperty user = new SimpleStringProperty("");
    final StringProperty action = new SimpleStringProperty("");
    final ObjectProperty<TimeSpan> span = new SimpleObjectProperty<>(SPANS.getFirst());
    final BooleanProperty showing = new SimpleBooleanProperty();

    /** Such as "Entries 101 to 200, newest first"; empty while there are none. */
    final StringProperty position = new SimpleStringProperty("");

    final BooleanProperty isNewestPage = new SimpleBooleanProperty(true);
    final BooleanProperty isOldestPage = new SimpleBooleanProperty(true);
    final Loader<Entries> entries;

    private final Workspace workspace;

    /** The cursors that led from the newest page to the one that is shown, the last on top. */
    private final Deque<String> cursors = new ArrayDeque<>();

    AuditViewModel(Workspace workspace) {
        this.workspace = workspace;
        entries = workspace.<Entries>polling(5).onValue(this::describe);
        List.of(organisation, user, action, span, showing)
                .forEach(input -> input.addListener((_, _, _) -> {
                    cursors.clear();
                    load();
                }));
    }

    void showOlder() {
        entries.value().map(Entries::next).ifPresent(next -> {
            cursors.push(next);
            load();
        });
    }

    void showNewer() {
        cursors.poll();
        load();
    }

    private void load() {
        position.set("");
        isNewestPage.set(cursors.isEmpty());
        isOldestPage.set(true);
        if (showing.get()) {
            Duration length = span.get().length();
            Instant since = length == null ? null : Instant.now().minus(length);
            var query =
                    new AuditApi.Query(given(organisation), given(user), given(action), since, cursors.peek(), PAGE);
            entries.load(workspace.request(AuditApi.LIST, query));
        } else {
            entries.clear();
        }
    }

    private void describe(Entries page) {
        long before = (long) cursors.size() * PAGE;
        int size = page.entries().size();
        String range = Formats.count(before + 1) + " to " + Formats.count(before + size);
        position.set(size == 0 ? "" : "Entries " + range + ", newest first");
        isOldestPage.set(page.next() == null);
    }

    private static @Nullable String given(StringProperty filter) {
        return filter.getValueSafe().isEmpty() ? null : filter.get().toLowerCase(Locale.ROOT);
    }
}
