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
 * An upload plan after the user's changes.
 *
 * @param excluded the keys of the rows that the user has unticked
 * @param earlier by row key, the runs that loaded such a file before
 */
record ReviewedPlan(UploadPlan proposed, PipelineRef pipeline, Set<String> excluded, Map<String, Earlier> earlier) {
    /** What is uploaded. A metadata file is left out if all of its data files are. */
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
        Set<String> included = transfers().stream().map(Transfer::id).collect(Collectors.toSet());
        List<UploadPlan.Skipped> skipped = proposed.skipped();
        return Stream.concat(
                        proposed.transfers().stream()
                                .map(transfer -> PlanRow.of(
                                        transfer,
                                        pipeline,
                                        included.contains(transfer.id()),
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
