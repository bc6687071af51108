package dev.sluice.desktop.feature.files.plan;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.desktop.ui.work.Requests;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.Catalog;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.api.UploadApi.Earlier;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.spec.InvalidSpecException;
import dev.sluice.domain.upload.Transfer;
import dev.sluice.domain.upload.UploadPlan;
import dev.sluice.domain.upload.Uploader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** Makes the plan afresh as the person changes their choices. Nothing that it does writes anything. */
final class UploadPlanViewModel {
    /** What the form holds, not yet checked. */
    record PlanInputs(@Nullable PipelineRef pipeline, String token, boolean bulk, JsonNode options) {}

    private final AdminApi api;
    private final Requests requests;
    private final Uploader uploader;
    private final Loader<Catalog> catalog;
    private final Loader<UploadPlan> proposal;
    private final Loader<Map<String, Earlier>> earlier;
    private final Loader<FilePreview> sample;
    private final Set<Path> chosen = new LinkedHashSet<>();
    private final Set<String> leftOut = new HashSet<>();
    private final ObjectProperty<@Nullable ReviewedPlan> plan = new SimpleObjectProperty<>();
    private final StringProperty formError = new SimpleStringProperty("");
    private PlanInputs form = new PlanInputs(null, "", false, Json.object());
    private List<Object> checked = List.of();
    private List<Object> sampled = List.of();

    UploadPlanViewModel(Workspace workspace) {
        api = workspace.api();
        requests = workspace.requests();
        uploader = new Uploader(api, Duration.ZERO);
        catalog = requests.loader();
        sample = requests.loader();
        earlier = requests.<Map<String, Earlier>>loader().onValue(_ -> publish());
        proposal = requests.<UploadPlan>loader().onValue(proposed -> {
            checkEarlierRuns(proposed);
            publish();
        });
        catalog.load(() -> api.call(CatalogApi.CATALOG));
    }

    Loader<Catalog> catalog() {
        return catalog;
    }

    Loader<UploadPlan> proposal() {
        return proposal;
    }

    Loader<Map<String, Earlier>> earlier() {
        return earlier;
    }

    Loader<FilePreview> sample() {
        return sample;
    }

    /** Null until there is one. */
    ObservableValue<@Nullable ReviewedPlan> plan() {
        return plan;
    }

    /** What is wrong with the form; empty if nothing is. */
    ObservableValue<String> formError() {
        return formError;
    }

    void add(List<Path> paths) {
        chosen.addAll(paths);
        choose(form);
    }

    void choose(PlanInputs next) {
        form = next;
        if (next.pipeline() == null) {
            return;
        }
        try {
            var choices = new UploadPlan.Choices(
                    next.pipeline(),
                    next.token().isBlank() ? null : next.token().strip(),
                    next.bulk(),
                    FileOptions.parse(next.options()));
            List<Path> paths = List.copyOf(chosen);
            proposal.update(() -> propose(paths, choices));
            formError.set("");
        } catch (IllegalArgumentException e) {
            formError.set(String.valueOf(e.getMessage()));
        } catch (InvalidSpecException e) {
            formError.set(e.flaws().getFirst().message());
        }
    }

    void include(Collection<String> keys, boolean included) {
        if (included) {
            leftOut.removeAll(keys);
        } else {
            leftOut.addAll(keys);
        }
        publish();
    }

    void preview(@Nullable PlanRow line) {
        Transfer transfer = line == null ? null : line.data().orElse(null);
        List<Object> subject = transfer == null
                ? List.of()
                : List.of(PlanRow.keyOf(transfer), transfer.pipeline(), transfer.options());
        if (subject.equals(sampled)) {
            return;
        }
        sampled = subject;
        if (transfer == null) {
            sample.clear();
        } else {
            sample.load(() -> read(transfer));
        }
    }

    void close() {
        List.of(catalog, proposal, earlier, sample).forEach(requests::release);
    }

    private void publish() {
        PipelineRef pipeline = form.pipeline();
        if (pipeline != null) {
            proposal.value()
                    .ifPresent(proposed -> plan.set(new ReviewedPlan(
                            proposed,
                            pipeline,
                            Set.copyOf(leftOut),
                            earlier.value().orElse(Map.of()))));
        }
    }

    /** This may read every file whole, so a new token or option does not repeat it. */
    private void checkEarlierRuns(UploadPlan proposed) {
        List<Transfer> data =
                proposed.transfers().stream().filter(Transfer::holdsData).toList();
        List<Object> subject = data.stream()
                .<Object>map(each -> List.of(each.content(), each.pipeline()))
                .toList();
        if (!subject.equals(checked)) {
            checked = subject;
            earlier.load(() -> data.stream().collect(Collectors.toMap(PlanRow::keyOf, this::earlierOf)));
        }
    }

    private Earlier earlierOf(Transfer transfer) {
        try {
            return uploader.findEarlierRuns(transfer);
        } catch (ApiException e) {
            // A file's own name may call for a pipeline that does not exist. Its preview says so.
            if (e.code() == ErrorCode.NOT_FOUND) {
                return new Earlier(null, null, false);
            }
            throw e;
        }
    }

    private UploadPlan propose(List<Path> paths, UploadPlan.Choices choices) {
        try {
            return uploader.plan(paths, choices);
        } catch (IllegalArgumentException unreadable) {
            throw ApiException.invalid(String.valueOf(unreadable.getMessage()));
        }
    }

    private FilePreview read(Transfer transfer) throws IOException {
        PipelineDetail saved = api.call(CatalogApi.PIPELINE, new CatalogApi.OfPipeline(transfer.pipeline()));
        Pipeline pipeline = Pipeline.parse(saved.definition(), saved.connectors());
        return FilePreview.of(transfer.localFile().orElseThrow(), pipeline, transfer.options());
    }
}
