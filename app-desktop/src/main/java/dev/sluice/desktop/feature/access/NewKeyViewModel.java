package dev.sluice.desktop.feature.access;

import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Message;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.PipelineSummary;
import dev.sluice.domain.api.RuntimeApi;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.model.pipeline.Pipeline;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** A key that has just been created, and a command that tries it on one of the project's pipelines. */
final class NewKeyViewModel {
    record Example(String command, Optional<String> refusal) {}

    final String key;
    final List<PipelineSummary> pipelines;
    final ObjectProperty<PipelineSummary> pipeline = new SimpleObjectProperty<>();
    final StringProperty command = new SimpleStringProperty("");

    /** Why the command would not deliver an event right now. */
    final ObjectProperty<@Nullable Message> obstacle = new SimpleObjectProperty<>();

    final Loader<Example> example;
    private final Workspace workspace;

    NewKeyViewModel(Workspace workspace, String key, List<PipelineSummary> pipelines) {
        this.workspace = workspace;
        this.key = key;
        this.pipelines = pipelines;
        example = workspace
                .<Example>loader()
                .onValue(this::show)
                .onError(why -> obstacle.set(Message.error(why.message())));
        obstacle.set(
                new Message(Tone.INFO, "The project has no pipeline yet. The key works for each that you create."));
        pipeline.subscribe((_, chosen) -> writeCommand(chosen));
        pipelines.stream()
                .min(Comparator.comparing(each -> !each.active() || each.paused()))
                .ifPresent(pipeline::set);
    }

    private void writeCommand(PipelineSummary chosen) {
        command.set("");
        if (!chosen.active()) {
            obstacle.set(new Message(
                    Tone.WARNING, chosen.name() + " is inactive, and refuses events until you activate it."));
        } else {
            String paused = chosen.name() + " is paused. It takes the event, and delivers it when the pause ends.";
            obstacle.set(chosen.paused() ? new Message(Tone.INFO, paused) : null);
        }
        AdminApi api = workspace.api();
        example.load(() -> {
            var detail = api.call(CatalogApi.PIPELINE, new CatalogApi.OfPipeline(chosen.pipeline()));
            String url = Objects.requireNonNullElseGet(
                    workspace.remote(),
                    () -> String.valueOf(api.call(RuntimeApi.STATUS).url()));
            Pipeline parsed = Pipeline.parse(detail.definition(), detail.connectors());
            return new Example(CurlCommand.of(url, key, parsed), CurlCommand.refusal(parsed));
        });
    }

    private void show(Example written) {
        command.set(written.command());
        written.refusal()
                .filter(_ -> pipeline.get().active())
                .map(why -> new Message(Tone.WARNING, "Change the event before you send it: " + why + "."))
                .ifPresent(obstacle::set);
    }
}
