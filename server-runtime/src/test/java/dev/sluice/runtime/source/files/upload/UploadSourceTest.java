package dev.sluice.runtime.source.files.upload;

import dev.sluice.domain.api.UploadApi;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.runtime.source.spi.SourceContract;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.UUID;

class UploadSourceTest extends SourceContract {
    @Override
    protected void send(UUID requestId, List<Price> records) {
        AdminApi api = project.runtime().api();
        String id = requestId.toString();
        byte[] content = csv(records);
        String path = project.code() + "." + id + ".pipeline.csv";
        var upload = new UploadApi.NewUpload(id, project.pipeline().project(), path, content.length, null, null);
        for (int part : api.call(UploadApi.START, upload).missingParts()) {
            api.upload(UploadApi.PART, new UploadApi.Part(id, part), new ByteArrayInputStream(content), content.length);
        }
        api.call(UploadApi.COMPLETE, new UploadApi.OfUpload(id));
    }
}
