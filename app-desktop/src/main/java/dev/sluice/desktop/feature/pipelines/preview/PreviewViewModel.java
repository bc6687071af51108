package dev.sluice.desktop.feature.pipelines.preview;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.feature.pipelines.draft.Draft;
import dev.sluice.desktop.feature.pipelines.draft.DraftValidation;
import dev.sluice.desktop.feature.pipelines.graph.GraphElement;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Message;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.question.FieldRoles;
import dev.sluice.desktop.ui.question.QuestionPrompt;
import dev.sluice.desktop.ui.work.BackgroundExecutor;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.AnswerApi;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.client.ProjectTables;
import dev.sluice.domain.dryrun.SampleRecord;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.format.spi.ReadHistory;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.pipeline.Pipeline;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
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

    /** What the reading of a file depends on. */
    private record CacheKey(SampleSource sample, String settings, ReadHistory history) {}

    public final ObjectProperty<@Nullable SampleSource> sample = new SimpleObjectProperty<>();
    /** The newest preview. While the draft cannot run, it is that of the last draft that could. */
    public final ObjectProperty<@Nullable DraftPreview> preview = new SimpleObjectProperty<>();

    /** The record whose path is highlighted on the canvas. */
    public final ObjectProperty<@Nullable PreviewedRecord> chosen = new SimpleObjectProperty<>();

    /** Which records are listed. */
    public final ObjectProperty<PreviewFilter> filter = new SimpleObjectProperty<>(PreviewFilter.ALL);

    public final Loader<DraftPreview> loader;
    private final AdminApi api;
    private final ProjectTables tables;
    private final Draft draft;
    private final ObservableValue<@Nullable DraftValidation> validation;
    private final Map<CacheKey, SampleSource.Batch> cache = new ConcurrentHashMap<>();

    public PreviewViewModel(Workspace workspace, Draft draft, ObservableValue<@Nullable DraftValidation> validation) {
        api = workspace.api();
        tables = new ProjectTables(api);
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

    /** The question that keeps the sample from being read in full, if there is one. */
    Optional<QuestionPrompt> question() {
        DraftPreview last = preview.get();
        return last == null
                ? Optional.empty()
                : Optional.ofNullable(last.batch().question())
                        .map(asked ->
                                QuestionPrompt.ofSample(asked, last.sample().name(), FieldRoles.of(last.draft())));
    }

    void answer(FileOptions answer) {
        if (sample.get() instanceof FileSample file) {
            sample.set(file.withAnswer(answer));
        }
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

    /**
     * The work that says what a step of the draft, as it is now, gives for the chosen record, or else for the first that
     * reaches it. {@code index} is the step's place in {@code prepare}, if that is the card.
     */
    public Callable<Message> trial(GraphElement card, int index) {
        DraftPreview last = preview.get();
        ObjectNode definition = draft.now().definition();
        if (last == null || definition == null) {
            return () -> new Message(Tone.NEUTRAL, "Choose a sample under the canvas to see the result here.");
        }
        List<SampleRecord> records = Stream.concat(Stream.ofNullable(chosen.get()), last.results().stream())
                .map(PreviewedRecord::input)
                .toList();
        return new StepTrial(definition.deepCopy(), draft.connectors(), last, card, index, records)::run;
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
            ProjectRef project = published.summary().pipeline().project();
            Pipeline live = tables.addTo(Pipeline.parse(published.definition(), published.connectors()), project);
            Pipeline tried = runnable == null ? live : tables.addTo(runnable, project);
            ReadHistory history = source instanceof FileSample
                    ? api.call(
                            AnswerApi.HISTORY,
                            new CatalogApi.OfPipeline(published.summary().pipeline()))
                    : ReadHistory.NONE;
            return DraftPreview.of(source, tried, read(source, tried, history), live, read(source, live, history));
        });
    }

    private SampleSource.Batch read(SampleSource source, Pipeline pipeline, ReadHistory history)
            throws IOException, InterruptedException {
        var key = new CacheKey(
                source,
                Stream.of(GraphElement.Intake.values())
                        .map(stage -> pipeline.definition().at(stage.pointer()).toString())
                        .collect(Collectors.joining("\n")),
                history);
        SampleSource.Batch batch = cache.get(key);
        if (batch == null) {
            batch = source.read(pipeline.readPlan().with(history));
            BackgroundExecutor.stopIfCancelled();
            if (cache.size() >= MAX_CACHED) {
                cache.clear();
            }
            cache.put(key, batch);
        }
        return batch;
    }
}
