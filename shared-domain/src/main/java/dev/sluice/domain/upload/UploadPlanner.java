package dev.sluice.domain.upload;

import dev.sluice.domain.format.io.FileNames;
import dev.sluice.domain.model.name.Codes;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.raw.MetadataFile;
import dev.sluice.domain.raw.RawKeys;
import dev.sluice.domain.raw.RawName;
import dev.sluice.domain.raw.RawNameConvention;
import dev.sluice.domain.upload.LocalFileSelection.SelectedFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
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

/** Decides where each chosen file goes. Makes one plan. */
final class UploadPlanner {
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss").withZone(ZoneOffset.UTC);

    private final UploadPlan.Choices choices;
    private final String rawBucket;
    private final String bulkPath;
    private final Map<SelectedFile, MetadataFile> metadata = new LinkedHashMap<>();
    private final List<Transfer> data = new ArrayList<>();
    private final List<Transfer> last = new ArrayList<>();
    private final List<UploadPlan.Skipped> skipped = new ArrayList<>();
    private final Set<String> taken = new HashSet<>();

    UploadPlanner(UploadPlan.Choices choices, String rawBucket, Instant now) {
        this.choices = choices;
        this.rawBucket = rawBucket;
        this.bulkPath = "bulk/" + choices.pipeline().code() + "/" + STAMP.format(now) + "-"
                + UUID.randomUUID().toString().substring(0, 8);
    }

    UploadPlan plan(LocalFileSelection selection) {
        skipped.addAll(selection.skipped());
        List<SelectedFile> others = new ArrayList<>();
        for (SelectedFile found : selection.files()) {
            if (RawName.of(found.name()) instanceof RawName.MetadataName) {
                readMetadata(found);
            } else {
                others.add(found);
            }
        }
        others.forEach(this::place);
        metadata.forEach((found, file) -> add(
                last,
                found.name(),
                named(file.pipeline()),
                found.name(),
                found.content(),
                idsOf(path -> names(found, file, path))));
        List<String> bulk = idsOf(path -> path.startsWith(bulkPath + "/"));
        if (!bulk.isEmpty()) {
            String directory = RawKeys.folderOf(choices.pipeline().project()) + bulkPath + "/";
            write(
                    bulkPath,
                    new MetadataFile.Bulk(choices.pipeline().code(), choices.publisherToken(), rawBucket, directory)
                            .json(),
                    bulk);
        }
        return new UploadPlan(Stream.concat(data.stream(), last.stream()).toList(), List.copyOf(skipped));
    }

    private void readMetadata(SelectedFile found) {
        try (InputStream in = Files.newInputStream(found.file())) {
            metadata.put(found, MetadataFile.parse(in.readNBytes(MetadataFile.MAX_BYTES + 1)));
        } catch (IOException e) {
            skipped.add(new UploadPlan.Skipped(found.name(), "It cannot be read. Check its permissions."));
        }
    }

    private void place(SelectedFile found) {
        String name = found.name();
        RawName meaning = RawName.of(name);
        Optional<MetadataFile> namedBy = metadata.entrySet().stream()
                .filter(entry -> names(entry.getKey(), entry.getValue(), name))
                .map(Map.Entry::getValue)
                .findFirst();
        boolean known = RawNameConvention.hasKnownExtension(name);
        if (meaning instanceof RawName.Conventional conventional) {
            addData(found, named(conventional.pipelineCode()), name);
        } else if (namedBy.isPresent()) {
            addData(found, named(namedBy.get().pipeline()), name);
        } else if (!known && !found.chosenDirectly()) {
            skipped.add(
                    new UploadPlan.Skipped(name, RawNameConvention.unknownExtensionMessage(FileNames.extension(name))));
        } else if (choices.bulk()) {
            addData(found, choices.pipeline(), free(name, own -> bulkPath + "/" + unmarked(own)));
        } else if (known) {
            addData(
                    found,
                    choices.pipeline(),
                    free(
                            name,
                            own -> RawKeys.folder(own)
                                    + RawNameConvention.generate(
                                            choices.pipeline().code(),
                                            choices.publisherToken(),
                                            RawKeys.fileName(own))));
        } else {
            // No conventional name can have its ending, but the readers can tell a format from the content.
            String path = free(name, UploadPlanner::unmarked);
            if (addData(found, choices.pipeline(), path)) {
                write(
                        path,
                        new MetadataFile.Single(choices.pipeline().code(), choices.publisherToken(), path).json(),
                        List.of(data.getLast().id()));
            }
        }
    }

    private boolean names(SelectedFile metadataFile, MetadataFile content, String path) {
        return switch (content) {
            case MetadataFile.Single single ->
                path.equalsIgnoreCase(RawKeys.folder(metadataFile.name()) + single.dataFileName());
            case MetadataFile.Bulk bulk ->
                (RawKeys.folderOf(choices.pipeline().project()) + path).startsWith(bulk.directory());
            case MetadataFile.Unusable _ -> false;
        };
    }

    /** Two files may want one path. On a store without versions, the second would replace the first. */
    private String free(String name, UnaryOperator<String> toPath) {
        String path = toPath.apply(name);
        for (int copy = 2; taken.contains(path); copy++) {
            path = toPath.apply(RawKeys.folder(name) + copy + "-" + RawKeys.fileName(name));
        }
        return path;
    }

    /** So that a name with {@code .pipeline.} in it does not get a rejection of its own besides. */
    private static String unmarked(String name) {
        return RawKeys.folder(name) + RawKeys.fileName(name).replaceAll("(?i)\\.(?=pipeline\\.)", "_");
    }

    private PipelineRef named(@Nullable String code) {
        return code == null
                        || !Codes.isPipelineCode(code)
                        || code.equalsIgnoreCase(choices.pipeline().code())
                ? choices.pipeline()
                : choices.pipeline().project().pipeline(code);
    }

    private List<String> idsOf(Predicate<String> path) {
        return data.stream()
                .filter(transfer -> path.test(transfer.path()))
                .map(Transfer::id)
                .toList();
    }

    private void write(String stem, String json, List<String> awaits) {
        String path = stem + RawNameConvention.METADATA_SUFFIX;
        var content = new Transfer.Content(null, json.getBytes(StandardCharsets.UTF_8).length, 0, json);
        add(last, RawKeys.fileName(path), choices.pipeline(), path, content, awaits);
    }

    private boolean addData(SelectedFile found, PipelineRef pipeline, String path) {
        return add(data, found.name(), pipeline, path, found.content(), List.of());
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
                choices.publisherToken(),
                choices.options(),
                awaits);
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
