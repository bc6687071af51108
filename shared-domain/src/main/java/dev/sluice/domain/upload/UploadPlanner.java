package dev.sluice.domain.upload;

import dev.sluice.domain.format.FileFormats;
import dev.sluice.domain.format.LocalFile;
import dev.sluice.domain.format.io.FileContent;
import dev.sluice.domain.format.io.FileNames;
import dev.sluice.domain.format.text.TextShape;
import dev.sluice.domain.model.name.Codes;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.raw.MetadataFile;
import dev.sluice.domain.raw.RawKeys;
import dev.sluice.domain.raw.RawName;
import dev.sluice.domain.raw.RawNameConvention;
import dev.sluice.domain.upload.LocalFileSelection.SelectedFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides where each chosen file goes in the raw bucket. An instance makes one plan. */
final class UploadPlanner {

    private final UploadPlan.Choices choices;
    private final String code;
    private final @Nullable String token;
    private final String rawBucket;
    private final String bulkPath;
    private final Map<SelectedFile, MetadataFile> metadata = new LinkedHashMap<>();
    private final List<Transfer> dataTransfers = new ArrayList<>();
    private final List<Transfer> metadataTransfers = new ArrayList<>();
    private final List<UploadPlan.Skipped> skipped = new ArrayList<>();
    private final Set<String> taken = new HashSet<>();

    UploadPlanner(UploadPlan.Choices choices, String rawBucket, Instant now) {
        this.choices = choices;
        this.code = choices.pipeline().code();
        this.token = choices.publisherToken();
        this.rawBucket = rawBucket;
        this.bulkPath = RawNameConvention.generateDirectory(code, now);
    }

    UploadPlan plan(LocalFileSelection selection) {
        skipped.addAll(selection.skipped());
        List<SelectedFile> others = new ArrayList<>();
        for (SelectedFile selected : selection.files()) {
            if (RawName.of(selected.name()) instanceof RawName.MetadataName) {
                readMetadata(selected);
            } else {
                others.add(selected);
            }
        }
        others.forEach(this::planDataFile);
        metadata.forEach((selected, file) -> {
            List<String> awaits = idsOf(path -> refersTo(selected, file, path));
            add(
                    metadataTransfers,
                    selected.name(),
                    pipelineNamed(file.pipeline()),
                    selected.name(),
                    selected.content(),
                    awaits);
        });
        List<String> bulk = idsOf(path -> path.startsWith(bulkPath + "/"));
        if (!bulk.isEmpty()) {
            String directory = RawKeys.folderOf(choices.pipeline().project()) + bulkPath + "/";
            var file = new MetadataFile.Bulk(code, token, rawBucket, directory);
            addGeneratedMetadata(bulkPath, file.json(), bulk);
        }
        return new UploadPlan(
                Stream.concat(dataTransfers.stream(), metadataTransfers.stream())
                        .toList(),
                List.copyOf(skipped));
    }

    private void readMetadata(SelectedFile selected) {
        try (InputStream in = Files.newInputStream(selected.file())) {
            metadata.put(selected, MetadataFile.parse(in.readNBytes(MetadataFile.MAX_BYTES + 1)));
        } catch (IOException e) {
            skipped.add(new UploadPlan.Skipped(selected.name(), "It cannot be read. Check its permissions."));
        }
    }

    private void planDataFile(SelectedFile selected) {
        String name = selected.name();
        RawName meaning = RawName.of(name);
        Optional<MetadataFile> namedBy = metadata.entrySet().stream()
                .filter(entry -> refersTo(entry.getKey(), entry.getValue(), name))
                .map(Map.Entry::getValue)
                .findFirst();
        boolean known = RawNameConvention.hasKnownExtension(name);
        if (meaning instanceof RawName.Conventional conventional) {
            addData(selected, pipelineNamed(conventional.pipelineCode()), name);
        } else if (namedBy.isPresent()) {
            addData(selected, pipelineNamed(namedBy.get().pipeline()), name);
        } else if (!known && !selected.chosenDirectly()) {
            skipped.add(
                    new UploadPlan.Skipped(name, RawNameConvention.unknownExtensionMessage(FileNames.extension(name))));
        } else if (!selected.chosenDirectly() && isNote(selected)) {
            skipped.add(new UploadPlan.Skipped(name, "It is not a table. If it holds data, choose it by itself."));
        } else if (choices.bulk()) {
            addData(
                    selected,
                    choices.pipeline(),
                    unusedPath(name, candidate -> bulkPath + "/" + withoutPipelineMarker(candidate)));
        } else if (known) {
            addData(selected, choices.pipeline(), unusedPath(name, this::conventionalPath));
        } else {
            // No conventional name has this extension, so a metadata file starts the run. The content tells the format.
            String path = unusedPath(name, UploadPlanner::withoutPipelineMarker);
            if (addData(selected, choices.pipeline(), path)) {
                addGeneratedMetadata(
                        path,
                        new MetadataFile.Single(code, token, path).json(),
                        List.of(dataTransfers.getLast().id()));
            }
        }
    }

    /** Whether a {@code .txt} or {@code .dat} file holds nothing like records, as a folder's README does. */
    private static boolean isNote(SelectedFile selected) {
        try {
            return FileFormats.PLAIN_TEXT.contains(FileNames.extension(selected.name()))
                    && !TextShape.of(FileContent.of(LocalFile.of(selected.file())))
                            .mayHoldRecords();
        } catch (IOException e) {
            // The upload reports that the file cannot be read.
            return false;
        }
    }

    private boolean refersTo(SelectedFile metadataFile, MetadataFile content, String path) {
        return switch (content) {
            case MetadataFile.Single single ->
                path.equalsIgnoreCase(RawKeys.folder(metadataFile.name()) + single.dataFileName());
            case MetadataFile.Bulk bulk ->
                (RawKeys.folderOf(choices.pipeline().project()) + path).startsWith(bulk.directory());
            case MetadataFile.Unusable _ -> false;
        };
    }

    private String conventionalPath(String name) {
        return RawKeys.folder(name) + RawNameConvention.generate(code, token, RawKeys.fileName(name));
    }

    /** Numbers a name whose path is taken. On a store without versions, the second file would replace the first. */
    private String unusedPath(String name, UnaryOperator<String> toPath) {
        String path = toPath.apply(name);
        for (int copy = 2; taken.contains(path); copy++) {
            path = toPath.apply(RawKeys.folder(name) + copy + "-" + RawKeys.fileName(name));
        }
        return path;
    }

    /** Removes {@code .pipeline.} from a name, which would otherwise start a second run and be rejected. */
    private static String withoutPipelineMarker(String name) {
        return RawKeys.folder(name) + RawKeys.fileName(name).replaceAll("(?i)\\.(?=pipeline\\.)", "_");
    }

    /** The pipeline that a name or a metadata file asks for, or else the chosen one. */
    private PipelineRef pipelineNamed(@Nullable String other) {
        if (other == null || !Codes.isPipelineCode(other) || other.equalsIgnoreCase(code)) {
            return choices.pipeline();
        }
        return choices.pipeline().project().pipeline(other);
    }

    private List<String> idsOf(Predicate<String> path) {
        return dataTransfers.stream()
                .filter(transfer -> path.test(transfer.path()))
                .map(Transfer::id)
                .toList();
    }

    private void addGeneratedMetadata(String stem, String json, List<String> awaits) {
        String path = stem + RawNameConvention.METADATA_SUFFIX;

        add(metadataTransfers, RawKeys.fileName(path), choices.pipeline(), path, Transfer.Content.ofText(json), awaits);
    }

    private boolean addData(SelectedFile selected, PipelineRef pipeline, String path) {
        return add(dataTransfers, selected.name(), pipeline, path, selected.content(), List.of());
    }

    private boolean add(
            List<Transfer> list,
            String name,
            PipelineRef pipeline,
            String path,
            Transfer.Content content,
            List<String> awaits) {
        var transfer = new Transfer(
                UUID.randomUUID().toString(),
                name,
                pipeline,
                path,
                content,
                token,
                choices.options(),
                null,
                awaits,
                null);
        Optional<String> fault = RawKeys.whyInvalid(transfer.key());
        if (fault.isPresent()) {
            skipped.add(new UploadPlan.Skipped(
                    name, "Its path cannot be an object's key: " + fault.get() + ". Rename it."));
            return false;
        }
        taken.add(path);
        list.add(transfer);
        return true;
    }
}
