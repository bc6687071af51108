package dev.sluice.desktop.feature.overview;

import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Lists;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.OverviewApi;
import dev.sluice.domain.api.OverviewApi.Figures;
import dev.sluice.domain.api.TrafficApi.Period;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** Keeps the figures fresh for the period and the pipelines that the user has chosen. */
final class OverviewViewModel {
    static final String ALL = "";

    private final Workspace workspace;
    private final Loader<TimedFigures> loader;
    private final StringProperty scope = new SimpleStringProperty(ALL);
    private final ObservableList<String> scopes = FXCollections.observableArrayList(List.of(ALL));
    private final List<Consumer<ScopedFigures>> views = new ArrayList<>();
    private @Nullable Figures drawn;

    /** With its time, each one is news, so the age of a backlog that does not change still grows on the screen. */
    record TimedFigures(Figures figures, Instant at) {}

    OverviewViewModel(Workspace workspace) {
        this.workspace = workspace;
        loader = workspace.requests().<TimedFigures>loader().every(Duration.ofSeconds(2));
        loader.onValue(reading -> {
            Figures figures = reading.figures();
            // Drawing is most of what an idle console costs, and only a backlog changes with the time alone.
            if (!figures.equals(drawn)
                    || figures.pipelines().stream()
                            .anyMatch(one -> one.backlog().since() != null)) {
                drawn = figures;
                offerScopes(figures);
                show();
            }
        });
        scope.addListener((_, _, _) -> show());
        choose(null);
    }

    /** Until the user chooses, the runtime picks the period that fits the traffic. */
    void choose(@Nullable Period period) {
        loader.update(() -> new TimedFigures(
                workspace.api().call(OverviewApi.FIGURES, new OverviewApi.Query(period)), Instant.now()));
    }

    void onFigures(Consumer<ScopedFigures> view) {
        views.add(view);
    }

    Loader<TimedFigures> loader() {
        return loader;
    }

    /** {@link #ALL}, or the path of a project or a pipeline. */
    StringProperty scope() {
        return scope;
    }

    ObservableList<String> scopes() {
        return scopes;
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
                .map(reading -> ScopedFigures.of(reading.figures(), scope.getValueSafe(), reading.at()))
                .ifPresent(picture -> views.forEach(view -> view.accept(picture)));
    }
}
