package dev.sluice.domain.model.name;

/** The three ids of a pipeline. Sluice makes UUIDs, but failure logs that others wrote may hold any text. */
public record PipelineIds(String organisationId, String projectId, String pipelineId) {}
