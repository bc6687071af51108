package dev.sluice.desktop.feature.overview;

import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Lists;
import dev.sluice.desktop.ui.control.Message;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.OverviewApi;
import dev.sluice.domain.api.OverviewApi.Figures;
import dev.sluice.domain.api.OverviewApi.Whereabouts;
import dev.sluice.domain.api.RuntimeApi;
import dev.sluice.domain.api.StorageApi;
import dev.sluice.domain.api.TrafficApi.Period;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** The Overview's figures for the chosen period and pipelines, the runtime's state, and the search for one message. */
final class OverviewViewModel {
    static final String ALL = "";

    private static final int SOURCES_EXPLAINED = 2;

    final Loader<TimedFigures> loader;
    /** Loaded apart from the figures, which cannot be had while MongoDB is down. */
    final Loader<RuntimeApi.Status> status;

    final Loader<StorageApi.Use> storage;
    final Loader<Whereabouts> message;
    /** {@link #ALL}, or the path of a project or a pipeline. */
    final StringProperty scope = new SimpleStringProperty(ALL);

    final ObservableList<String> scopes = FXCollections.observableArrayList(List.of(ALL));
    /** Why each source in view fails. */
    final ObjectProperty<List<Message>> failingSources = new SimpleObjectProperty<>(List.of());

    private final Workspace workspace;
    private final List<Consumer<ScopedFigures>> views = new ArrayList<>();
    private @Nullable Figures drawn;
    private List<String> failingTexts = List.of();

    /** The time makes each answer differ, so the age of an unchanged backlog still grows on the screen. */
    record TimedFigures(Figures figures, Instant at) {}

    OverviewViewModel(Workspace workspace) {
        this.workspace = workspace;
        loader = workspace.polling(2);
        loader.onValue(timed -> {
            Figures figures = timed.figures();
            // Drawing is an idle console's main cost. Unchanged figures are drawn again only for a backlog's age.
            if (!figures.equals(drawn)
                    || figures.pipelines().stream()
                            .anyMatch(one -> one.backlog().since() != null)) {
                drawn = figures;
                offerScopes(figures);
                show();
            }
        });
        views.add(this::explainSources);
        scope.addListener((_, _, _) -> show());
        choose(null);
        message = workspace.polling(3);
        status = workspace.polling(3);
        status.load(workspace.request(RuntimeApi.STATUS));
        storage = workspace.polling(5);
        workspace.rights().subscribe(() -> {
            if (workspace.rights().may(StorageApi.USE)) {
                storage.update(workspace.request(StorageApi.USE));
            } else {
                storage.clear();
            }
        });
    }

    /** Until the user chooses, the runtime picks the period that fits the traffic. */
    void choose(@Nullable Period period) {
        loader.update(() -> new TimedFigures(
                workspace.api().call(OverviewApi.FIGURES, new OverviewApi.Query(period)), Instant.now()));
    }

    void onFigures(Consumer<ScopedFigures> view) {
        views.add(view);
    }

    void findMessage(String id) {
        if (id.isEmpty()) {
            message.clear();
        } else {
            // Ids are often copied out of JSON, with their quotes.
            var request = new OverviewApi.OfMessage(id.replaceAll("^\"|\",?$", ""));
            message.load(workspace.request(OverviewApi.MESSAGE, request));
        }
    }

    /** A user who may not open the place, such as a connector, is led to its pipeline. */
    void go(Place place) {
        boolean permitted = workspace.rights().may(place.section().route(), place.pipeline());
        workspace.navigator().go(permitted ? place : Place.of(Section.PIPELINES, place.pipeline()));
    }

    /** Warns that the figures are old while they cannot be refreshed. */
    ObservableValue<@Nullable Message> staleWarning() {
        return loader.error()
                .map(error -> Objects.requireNonNull(error).message())
                .map(why -> loader.value()
                        .map(last -> "These figures are from " + Formats.time(last.at()) + ". " + why)
                        .map(text -> new Message(Tone.WARNING, text))
                        .orElse(null));
    }

    /** The messages are replaced only when they change, so that a refresh loses no click. */
    private void explainSources(ScopedFigures scoped) {
        List<Message> all = scoped.rows().stream()
                .flatMap(row -> row.figures().failingSources().stream()
                        .map(source -> new Message(
                                Tone.DANGER,
                                "The source " + source.id() + " of "
                                        + row.figures().summary().name() + " has failed since "
                                        + Formats.time(source.since()) + ". " + source.error(),
                                "Open the source",
                                () -> go(Place.source(row.pipeline(), source.id())))))
                .toList();
        List<String> texts = all.stream().map(Message::text).toList();
        if (!texts.equals(failingTexts)) {
            failingTexts = texts;
            failingSources.set(
                    all.size() <= SOURCES_EXPLAINED
                            ? all
                            : List.of(
                                    all.getFirst(),
                                    Message.error((all.size() - 1)
                                            + " more sources fail. Their pipelines are first in the table.")));
        }
    }

    private void offerScopes(Figures figures) {
        List<String> paths = Stream.concat(
                        Stream.of(ALL),
                        figures.pipelines().stream()
                                .map(one -> one.summary().pipeline())
                                .flatMap(
                                        pipeline -> Stream.of(pipeline.project().toString(), pipeline.toString())))
                .distinct()
                .toList();
        if (!paths.contains(scope.get())) {
            scope.set(ALL);
        }
        Lists.update(scopes, paths, path -> path);
    }

    private void show() {
        loader.value()
                .map(timed -> ScopedFigures.of(timed.figures(), scope.getValueSafe(), timed.at()))
                .ifPresent(scoped -> views.forEach(view -> view.accept(scoped)));
    }
}
