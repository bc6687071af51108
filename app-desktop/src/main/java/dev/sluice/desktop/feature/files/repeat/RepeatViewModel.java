package dev.sluice.desktop.feature.files.repeat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.ui.ObservableState;
import dev.sluice.desktop.ui.Submission;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.format.FileFormats;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.spec.InvalidSpecException;
import dev.sluice.domain.upload.Transfer;
import dev.sluice.domain.upload.UploadPlan;
import dev.sluice.domain.upload.Uploader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import org.jspecify.annotations.Nullable;

/** Runs an ended run again, or plans the upload of a corrected file in its place. */
final class RepeatViewModel extends ObservableState {
    final Loader<RepeatPlan> plan;
    final Submission submission;
    final BooleanProperty resend = new SimpleBooleanProperty();

    private final Workspace workspace;
    private final Receipt run;
    private List<Path> files = List.of();

    RepeatViewModel(Workspace workspace, Receipt run) {
        this.workspace = workspace;
        this.run = run;
        submission = new Submission(workspace);
        submission.busy.subscribe(_ -> changed());
        plan = workspace.<RepeatPlan>loader().onValue(_ -> changed());
        plan.load(() -> RepeatPlan.load(workspace.api(), run));
    }

    /** False until the user has been told what will happen. */
    boolean isReady() {
        return plan.value().isPresent() && !submission.busy.get();
    }

    /** Empty if there is nothing to offer to send again. */
    List<String> resendable() {
        return plan.value().map(RepeatPlan::unrecallable).orElse(List.of());
    }

    void runAgain(@Nullable JsonNode options, Runnable onStarted) {
        var request = new RunApi.Restart(run.runId(), options, resend.get(), null);
        submission.send(workspace.request(RunApi.AGAIN, request), _ -> onStarted.run());
    }

    List<Path> files() {
        return files;
    }

    /** No files leaves the choice as it was. */
    void choose(List<Path> chosen) {
        if (!chosen.isEmpty()) {
            files = List.copyOf(chosen);
            submission.message.set(null);
            changed();
        }
    }

    /** Several files, or a folder, become one bulk upload, as one run replaces another. */
    void replace(@Nullable JsonNode options, Consumer<List<Transfer>> upload) {
        List<Path> chosen = files;
        submission.send(() -> transfers(chosen, options), upload);
    }

    private List<Transfer> transfers(List<Path> chosen, @Nullable JsonNode options) {
        PipelineRef pipeline = Objects.requireNonNull(run.pipeline());
        boolean bulk = chosen.size() > 1 || Files.isDirectory(chosen.getFirst());
        UploadPlan planned;
        try {
            FileOptions given = options == null ? FileOptions.DETECT : FileFormats.parseOptions(options);
            planned = new Uploader(workspace.api(), Duration.ZERO)
                    .plan(chosen, new UploadPlan.Choices(pipeline, null, bulk, given));
        } catch (IllegalArgumentException e) {
            throw ApiException.invalid(String.valueOf(e.getMessage()));
        } catch (InvalidSpecException e) {
            throw ApiException.invalid(e.flaws().getFirst().message());
        }
        List<Transfer> runs =
                planned.transfers().stream().filter(Transfer::startsRun).toList();
        if (runs.isEmpty() && !planned.skipped().isEmpty()) {
            UploadPlan.Skipped skipped = planned.skipped().getFirst();
            throw ApiException.invalid(skipped.name() + " cannot be loaded. " + skipped.reason());
        }
        if (runs.size() != 1 || !runs.getFirst().pipeline().equals(pipeline)) {
            throw ApiException.invalid("These files would not make one run of " + pipeline.code()
                    + ". Choose a data file whose name does not name another pipeline.");
        }
        return planned.transfers().stream()
                .map(transfer -> transfer.replacing(run.runId()))
                .toList();
    }
}
