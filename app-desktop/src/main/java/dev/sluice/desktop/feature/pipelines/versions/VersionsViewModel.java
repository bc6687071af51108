package dev.sluice.desktop.feature.pipelines.versions;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.feature.pipelines.draft.Draft;
import dev.sluice.desktop.feature.pipelines.graph.JsonPointers;
import dev.sluice.desktop.ui.Submission;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.api.CatalogApi.PipelineSummary;
import dev.sluice.domain.api.VersionApi;
import dev.sluice.domain.api.VersionApi.Stamp;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineRef;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** A pipeline's versions: compares any two, copies one to the draft, and rolls back to one. */
final class VersionsViewModel {
    private static final int PAGE = 50;

    /** Stands for the draft among the version numbers, and is higher than all of them. */
    private static final int DRAFT = Integer.MAX_VALUE;

    /** The definition of one version, or of the draft. */
    record Side(int version, JsonNode definition) {
        String name() {
            return VersionsViewModel.name(version);
        }
    }

    record Pair(Side selected, Side other) {
        Side earlier() {
            return selected.version() < other.version() ? selected : other;
        }

        Side later() {
            return selected.version() < other.version() ? other : selected;
        }
    }

    final Loader<VersionApi.Page> history;
    final Loader<Pair> pair;

    /** The versions that the selected one can be compared with. */
    final ObservableList<Integer> others = FXCollections.observableArrayList();

    final ObjectProperty<@Nullable Integer> other = new SimpleObjectProperty<>();
    final BooleanProperty showing = new SimpleBooleanProperty();

    private final Workspace workspace;
    private final Draft draft;
    private @Nullable Stamp selected;
    private int wanted = PAGE;

    VersionsViewModel(Workspace workspace, Draft draft) {
        this.workspace = workspace;
        this.draft = draft;
        history = workspace.loader();
        pair = workspace.loader();
        other.addListener((_, _, _) -> compare());
        List.of(draft.base(), draft.newer(), showing).forEach(source -> source.addListener((_, _, _) -> reload()));
        draft.revision().addListener((_, _, _) -> {
            if (showing.get() && Objects.equals(other.get(), DRAFT)) {
                compare();
            }
        });
    }

    static String name(int version) {
        return version == DRAFT ? "The draft" : "Version " + version;
    }

    int liveVersion() {
        return draft.live().map(live -> live.summary().version()).orElse(0);
    }

    boolean mayRollBack() {
        return draft.pipeline()
                .filter(pipeline -> workspace.rights().may(VersionApi.ROLL_BACK, pipeline))
                .isPresent();
    }

    void showOlder() {
        wanted += PAGE;
        draft.pipeline().ifPresent(pipeline -> history.update(newest(pipeline, wanted)));
    }

    /** The live version is compared with the one before it at first, and any other with the live one. */
    void select(Stamp version) {
        selected = version;
        int live = liveVersion();
        other.set(null);
        IntStream all =
                IntStream.concat(IntStream.of(DRAFT), IntStream.iterate(live, each -> each > 0, each -> each - 1));
        others.setAll(all.filter(each -> each != version.version()).boxed().toList());
        int previous = live == 1 ? DRAFT : live - 1;
        other.set(version.version() == live ? previous : live);
    }

    void copyToDraft(Side version) {
        draft.edit("go back to version " + version.version(), json -> {
            ObjectNode restored = restored(json, version);
            json.removeAll().setAll(restored);
        });
    }

    void rollBack(Submission form, PipelineSummary live, int version, Consumer<PipelineDetail> onPublished) {
        var request = new VersionApi.Rollback(live.pipeline(), version, live.version(), null);
        form.send(workspace.request(VersionApi.ROLL_BACK, request), published -> {
            int number = published.summary().version();
            workspace.notices().success("Rolled back to version " + version + ". Version " + number + " is live.");
            onPublished.accept(published);
        });
    }

    /** The earlier definition with the present switches, because going back never pauses or activates a pipeline. */
    static ObjectNode restored(JsonNode present, Side earlier) {
        ObjectNode definition = earlier.definition().deepCopy();
        List.of("active", "paused").forEach(name -> JsonPointers.set(definition, "/" + name, present.get(name)));
        return definition;
    }

    private void reload() {
        wanted = PAGE;
        selected = null;
        pair.clear();
        draft.pipeline()
                .filter(_ -> showing.get())
                .ifPresentOrElse(pipeline -> history.load(newest(pipeline, wanted)), history::clear);
    }

    private Callable<VersionApi.Page> newest(PipelineRef pipeline, int count) {
        return () -> {
            List<Stamp> stamps = new ArrayList<>();
            Integer next = null;
            do {
                var page = workspace.api().call(VersionApi.LIST, new VersionApi.Query(pipeline, next, PAGE));
                stamps.addAll(page.versions());
                next = page.next();
            } while (next != null && stamps.size() < count);
            return new VersionApi.Page(stamps, next);
        };
    }

    private void compare() {
        Stamp first = selected;
        Integer second = other.get();
        PipelineRef pipeline = draft.pipeline().orElse(null);
        if (first != null && second != null && pipeline != null) {
            var drafted = new Side(DRAFT, Objects.requireNonNullElse(draft.now().definition(), Json.object()));
            pair.load(() ->
                    new Pair(fetch(pipeline, first.version()), second == DRAFT ? drafted : fetch(pipeline, second)));
        }
    }

    private Side fetch(PipelineRef pipeline, int version) {
        var found = workspace.api().call(VersionApi.SHOW, new VersionApi.OfVersion(pipeline, version));
        return new Side(version, found.definition());
    }
}
