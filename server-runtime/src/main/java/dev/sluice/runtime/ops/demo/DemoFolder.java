package dev.sluice.runtime.ops.demo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.source.SourceApi;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.home.Home;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.source.PipelineSource;
import dev.sluice.domain.target.ConnectorType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The folder that the sample project watches. It lies beside the home, as no source may read the home itself. */
record DemoFolder(Path path) {
    static final String PIPELINE = "fx_rates";

    static DemoFolder beside(Home home) {
        return new DemoFolder(home.root().resolveSibling(home.root().getFileName() + "-demo"));
    }

    /** A file for the user to drop in. Subfolders are not watched. */
    Path example() {
        return path.resolve("examples/rates-2026-q1.csv");
    }

    /** Creates the folder, and makes it a source in the bundle. */
    void addTo(ObjectNode bundle) throws IOException {
        Files.createDirectories(example().getParent());
        Files.writeString(example(), new SampleData().laterRates());
        for (JsonNode pipeline : bundle.path("pipelines")) {
            if (pipeline.path("pipelineCode").asText().equals(PIPELINE)) {
                pipeline.withObjectProperty(PipelineSource.KEY)
                        .putObject("inbox")
                        .put("connector", ConnectorType.LOCAL_FOLDER.code())
                        .put("path", path.toString())
                        .put("every", "5s")
                        .put("stillFor", "2s");
            }
        }
    }

    /** False for a project that an earlier release made, or in which someone has changed that. */
    boolean isWatchedBy(AdminApi api, PipelineRef pipeline) {
        return Files.isDirectory(path)
                && api.call(SourceApi.LIST, new SourceApi.Scope(null, pipeline)).sources().stream()
                        .anyMatch(source ->
                                source.nextPull() != null && source.place().equals(path.toString()));
    }

    void put(SampleData.File file) {
        try {
            Files.writeString(path.resolve(file.name()), file.text());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
