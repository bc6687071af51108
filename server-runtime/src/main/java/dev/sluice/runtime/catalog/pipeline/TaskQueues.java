package dev.sluice.runtime.catalog.pipeline;

import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.ReplaceOptions;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.runtime.catalog.tenant.Project;
import dev.sluice.runtime.catalog.tenant.Tenant;
import dev.sluice.runtime.catalog.tenant.Tenants;
import dev.sluice.runtime.platform.web.Caller;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.bson.Document;
import org.jspecify.annotations.Nullable;

/** Chooses task queues, and remembers each that was ever named: work that began on it may still be in flight. */
public final class TaskQueues {
    public static final String DEFAULT = "default";

    private final MongoCollection<Document> named;

    public TaskQueues(MongoDatabase database) {
        named = database.getCollection("taskQueues");
    }

    static String of(Project project, Pipeline pipeline) {
        return Stream.of(
                        pipeline.processorId(),
                        project.project().processorId(),
                        project.organisation().processorId())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(DEFAULT);
    }

    /** Only the owner may choose another organisation's task queue, as its workers may be in that one's network. */
    public static void checkProcessor(Tenant tenant, @Nullable String wanted, Tenants tenants, Pipelines pipelines) {
        String organisation = tenant.code();
        if (wanted != null
                && !Caller.current().isOwner()
                && !wanted.equals(DEFAULT)
                && !wanted.startsWith(organisation + ".")
                && !wanted.equals(tenant.processorId())
                && tenants.projectsOf(tenant).stream()
                        .noneMatch(project -> wanted.equals(project.project().processorId())
                                || pipelines.inProject(project).stream()
                                        .anyMatch(live -> wanted.equals(live.taskQueue())))) {
            throw new ApiException(
                    ErrorCode.FORBIDDEN,
                    "Only the runtime's owner may give " + organisation + " the processor " + wanted
                            + ". Use one that it has, or one that starts with \"" + organisation + ".\"");
        }
    }

    public Set<String> inUse() {
        return named.distinct("_id", String.class).into(new TreeSet<>(Set.of(DEFAULT)));
    }

    public void remember(ClientSession session, @Nullable String processorId) {
        if (processorId != null) {
            named.replaceOne(session, Filters.eq(processorId), new Document(), new ReplaceOptions().upsert(true));
        }
    }
}
