package dev.sluice.desktop.feature.pipelines.trial;

import dev.sluice.desktop.feature.pipelines.draft.Draft;
import dev.sluice.desktop.feature.pipelines.draft.Review;
import dev.sluice.desktop.feature.pipelines.graph.Spot;
import dev.sluice.desktop.ui.work.Background;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.desktop.ui.work.Requests;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.pipeline.Pipeline;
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
public final class Trials {

    private static final int READINGS_KEPT = 4;

    /** The parts of a definition on which the reading of a file depends. */
    private record Reading(Sample sample, String settings) {}

    private final Draft draft;
    private final ObservableValue<@Nullable Review> review;
    private final Loader<Trial> loader;
    private final ObjectProperty<@Nullable Sample> sample = new SimpleObjectProperty<>();
    private final ObjectProperty<@Nullable Trial> trial = new SimpleObjectProperty<>();
    private final ObjectProperty<@Nullable Result> chosen = new SimpleObjectProperty<>();
    private final ObjectProperty<Subset> subset = new SimpleObjectProperty<>(Subset.ALL);
    private final Map<Reading, Sample.Batch> readings = new ConcurrentHashMap<>();

    public Trials(Requests requests, Draft draft, ObservableValue<@Nullable Review> review) {
        this.draft = draft;
        this.review = review;
        loader = requests.<Trial>loader().onValue(trial::set);
        review.addListener((_, _, _) -> run());
        draft.base().addListener((_, _, _) -> run());
        sample.addListener((_, _, _) -> {
            loader.clear();
            readings.clear();
            subset.set(Subset.ALL);
            trial.set(null);
            run();
        });
    }

    public ObjectProperty<@Nullable Sample> sample() {
        return sample;
    }

    /** The newest trial. While the draft cannot run, it is of the last one that could. */
    public ObservableValue<@Nullable Trial> trial() {
        return trial;
    }

    /** The record whose path is lit. */
    public ObjectProperty<@Nullable Result> chosen() {
        return chosen;
    }

    /** Which records are listed. */
    public ObjectProperty<Subset> subset() {
        return subset;
    }

    public Loader<Trial> loader() {
        return loader;
    }

    /** Field names to offer: those of the sample, and those that the schema knows. */
    public List<String> fields() {
        Trial last = trial.get();
        return Stream.concat(
                        last == null ? Stream.empty() : last.fields().stream(),
                        draft.now()
                                .at("/schema/fields")
                                .valueStream()
                                .map(field -> field.path("name").asText()))
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
    }

    private void run() {
        Sample source = sample.get();
        Review checked = review.getValue();
        PipelineDetail published = draft.live().orElse(null);
        Pipeline runnable = checked == null ? null : checked.pipeline();
        if (source == null || published == null || (runnable == null && trial.get() != null)) {
            return;
        }
        loader.update(() -> {
            Pipeline live = Pipeline.parse(published.definition(), published.connectors());
            Pipeline tried = runnable == null ? live : runnable;
            return Trial.of(source, tried, read(source, tried), live, read(source, live));
        });
    }

    private Sample.Batch read(Sample source, Pipeline pipeline) throws IOException, InterruptedException {
        var reading = new Reading(
                source,
                Stream.of(Spot.Intake.values())
                        .map(stage -> pipeline.definition().at(stage.pointer()).toString())
                        .collect(Collectors.joining("\n")));
        Sample.Batch batch = readings.get(reading);
        if (batch == null) {
            batch = source.read(pipeline.readPlan());
            Background.stopIfCancelled();
            if (readings.size() >= READINGS_KEPT) {
                readings.clear();
            }
            readings.put(reading, batch);
        }
        return batch;
    }
}
