package dev.sluice.runtime.catalog.deletion;

import com.mongodb.client.MongoClient;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.record.Values;
import dev.sluice.runtime.catalog.pipeline.PipelineCodeOwners;
import dev.sluice.runtime.catalog.tenant.OrphanedData;
import dev.sluice.runtime.platform.store.ObjectStore;
import dev.sluice.runtime.target.mongo.BuiltInMongoDriver;
import io.minio.ListObjectsArgs;
import io.minio.Result;
import io.minio.errors.MinioException;
import io.minio.messages.Item;
import java.util.ArrayList;
import java.util.List;

/** Finds leftovers in the raw and data buckets, among the built-in databases and among the pipeline codes. */
public record StoredLeftovers(ObjectStore objects, MongoClient mongo, PipelineCodeOwners codes)
        implements OrphanedData {
    @Override
    public boolean inRawFolder(String... names) {
        List<String> folders = List.of("");
        for (String name : names) {
            folders = folders.stream()
                    .flatMap(parent -> spellings(objects.rawBucket(), parent, name).stream())
                    .toList();
        }
        return !folders.isEmpty();
    }

    @Override
    public List<String> describe(ProjectRef project) {
        List<String> left = new ArrayList<>();
        if (inRawFolder(project.organisation(), project.project())) {
            left.add("the files in " + project + "/");
        }
        String database = BuiltInMongoDriver.databaseOf(project);
        if (mongo.getDatabase(database).listCollectionNames().first() != null) {
            left.add("the records in the database " + database);
        }
        if (!spellings(objects.dataBucket(), project.organisation() + "/", project.project())
                .isEmpty()) {
            left.add("the objects in " + objects.dataBucket() + "/" + project + "/");
        }
        List<String> owned = codes.of(project);
        if (!owned.isEmpty()) {
            left.add("files named for " + Values.truncate(String.join(", ", owned), 200)
                    + " outside any project's folder");
        }
        return left;
    }

    /** Folders are matched to codes in any letter case, so this looks at them all. */
    private List<String> spellings(String bucket, String parent, String name) {
        List<String> found = new ArrayList<>();
        try {
            for (Result<Item> entry : objects.client()
                    .listObjects(ListObjectsArgs.builder()
                            .bucket(bucket)
                            .prefix(parent)
                            .build())) {
                String key = entry.get().objectName();
                if (key.equalsIgnoreCase(parent + name + "/")) {
                    found.add(key);
                }
            }
            return found;
        } catch (MinioException e) {
            throw new IllegalStateException("The bucket " + bucket + " could not be listed.", e);
        }
    }
}
