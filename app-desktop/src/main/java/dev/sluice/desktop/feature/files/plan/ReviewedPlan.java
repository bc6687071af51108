package dev.sluice.desktop.feature.files.plan;

import dev.sluice.domain.api.UploadApi.Earlier;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.upload.Transfer;
import dev.sluice.domain.upload.UploadPlan;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A plan with the person's own say in it.
 *
 * @param leftOut the keys of the lines that they have unticked
 * @param earlier by line key, the runs that loaded such a file before
 */
record ReviewedPlan(UploadPlan proposed, PipelineRef pipeline, Set<String> excluded, Map<String, Earlier> earlier) {
    /** What goes up. A metadata file stays behind when all its data does. */
    List<Transfer> transfers() {
        Set<String> kept = proposed.transfers().stream()
                .filter(transfer -> !excluded.contains(PlanRow.keyOf(transfer)))
                .map(Transfer::id)
                .collect(Collectors.toSet());
        return proposed.transfers().stream()
                .filter(transfer -> kept.contains(transfer.id()))
                .filter(transfer -> transfer.awaits().isEmpty()
                        || transfer.awaits().stream().anyMatch(kept::contains))
                .toList();
    }

    List<PlanRow> lines() {
        Set<String> going = transfers().stream().map(Transfer::id).collect(Collectors.toSet());
        List<UploadPlan.Skipped> skipped = proposed.skipped();
        return Stream.concat(
                        proposed.transfers().stream()
                                .map(transfer -> PlanRow.of(
                                        transfer,
                                        pipeline,
                                        going.contains(transfer.id()),
                                        earlier.get(PlanRow.keyOf(transfer)))),
                        IntStream.range(0, skipped.size())
                                .mapToObj(index -> PlanRow.skipped(index, skipped.get(index))))
                .toList();
    }

    /** The keys of the files that would be loaded a second time. */
    List<String> alreadyLoaded() {
        return transfers().stream()
                .map(PlanRow::keyOf)
                .filter(key -> earlier.containsKey(key) && earlier.get(key).sameContent() != null)
                .toList();
    }
}
