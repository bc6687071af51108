package dev.sluice.desktop.feature.pipelines.preview;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.feature.pipelines.draft.Draft;
import dev.sluice.desktop.feature.pipelines.draft.DraftValidation;
import dev.sluice.desktop.feature.pipelines.graph.GraphElement;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.work.BackgroundExecutor;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.model.pipeline.Pipeline;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** Runs the draft over the chosen sample whenever either changes. */
public final class PreviewViewModel {

    private static final int MAX_CACHED = 4;

    /** The parts of a definition on which the reading of a file depends. */
    private record CacheKey(SampleSource sample, String settings) {}

    public final ObjectProperty<@Nullable SampleSource> sample = new SimpleObjectProperty<>();
    /** The newest preview. While the draft cannot run, it is that of the last draft that could. */
    public final ObjectProperty<@Nullable DraftPreview> preview = new SimpleObjectProperty<>();

    /** The record whose path is highlighted on the canvas. */
    public final ObjectProperty<@Nullable PreviewedRecord> chosen = new SimpleObjectProperty<>();

    /** Which records are listed. */
    public final ObjectProperty<PreviewFilter> filter = new SimpleObjectProperty<>(PreviewFilter.ALL);

    public final Loader<DraftPreview> loader;
    private final AdminApi api;
    private final Draft draft;
    private final ObservableValue<@Nullable DraftValidation> validation;
    private final Map<CacheKey, SampleSource.Batch> cache = new ConcurrentHashMap<>();

    public PreviewViewModel(Workspace workspace, Draft draft, ObservableValue<@Nullable DraftValidation> validation) {
        api = workspace.api();
        this.draft = draft;
        this.validation = validation;
        loader = workspace.<DraftPreview>loader().onValue(preview::set);
        validation.addListener((_, _, _) -> run());
        draft.base().addListener((_, _, _) -> run());
        sample.addListener((_, _, _) -> {
            loader.clear();
            cache.clear();
            filter.set(PreviewFilter.ALL);
            preview.set(null);
            run();
        });
    }

    /** Makes the pipeline's open failures the sample. */
    public void useFailures() {
        draft.pipeline().ifPresent(pipeline -> sample.set(new FailureSample(api, pipeline)));
    }

    /** Field names to offer: those of the sample, and those that the schema knows. */
    public List<String> fields() {
        DraftPreview last = preview.get();
        Stream<String> sampled = last == null ? Stream.empty() : last.fields().stream();
        JsonNode declared = draft.now().at("/schema/fields");
        return Stream.concat(
                        sampled,
                        declared.valueStream().map(field -> field.path("name").asText()))
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
    }

    private void run() {
        SampleSource source = sample.get();
        DraftValidation checked = validation.getValue();
        PipelineDetail published = draft.live().orElse(null);
        Pipeline runnable = checked == null ? null : checked.pipeline();
        if (source == null || published == null || (runnable == null && preview.get() != null)) {
            return;
        }
        loader.update(() -> {
            Pipeline live = Pipeline.parse(published.definition(), published.connectors());
            Pipeline tried = runnable == null ? live : runnable;
            return DraftPreview.of(source, tried, read(source, tried), live, read(source, live));
        });
    }

    private SampleSource.Batch read(SampleSource source, Pipeline pipeline) throws IOException, InterruptedException {
        var key = new CacheKey(
                source,
                Stream.of(GraphElement.Intake.values())
                        .map(stage -> pipeline.definition().at(stage.pointer()).toString())
                        .collect(Collectors.joining("\n")));
        SampleSource.Batch batch = cache.get(key);
        if (batch == null) {
            batch = source.read(pipeline.readPlan());
            BackgroundExecutor.stopIfCancelled();
            if (cache.size() >= MAX_CACHED) {
                cache.clear();
            }
            cache.put(key, batch);
        }
        return batch;
    }
}
