package dev.sluice.runtime.failure.log;

import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.model.name.PipelineIds;

/**
 * One pipeline's part of the bucket and of the index. Sluice need not know the pipeline.
 *
 * @param key the pipeline's key in the index
 */
public record PipelineFailureScope(PipelineIds ids, String key) {
    public static PipelineFailureScope of(PipelineIds ids) {
        return new PipelineFailureScope(ids, ShortIds.of(folder(ids)));
    }

    public static PipelineFailureScope of(FailureLog log) {
        return of(new PipelineIds(log.organisationId(), log.projectId(), log.pipelineId()));
    }

    public String folder() {
        return folder(ids);
    }

    /**
     * The id of a failed record in the index. It begins with a letter, so that no spreadsheet takes it for a number.
     */
    public String recordId(String messageId) {
        return "f" + ShortIds.of(key + messageId);
    }

    private static String folder(PipelineIds ids) {
        return ids.organisationId() + "/" + ids.projectId() + "/" + ids.pipelineId();
    }
}
