package dev.sluice.runtime.source.files.upload;

import io.minio.Http;
import io.minio.ListPartsArgs;
import io.minio.MinioAsyncClient;
import io.minio.Xml;
import io.minio.errors.XmlParserException;
import io.minio.messages.Part;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import okhttp3.Response;
import org.simpleframework.xml.Element;
import org.simpleframework.xml.ElementList;
import org.simpleframework.xml.Root;

/** Lists an upload's parts. The client's own call refuses an answer that names no owner, as SeaweedFS's does not. */
final class PartListClient extends MinioAsyncClient {
    @Root(name = "ListPartsResult", strict = false)
    static final class Page {
        @Element(name = "IsTruncated", required = false)
        boolean truncated;

        @ElementList(entry = "Part", inline = true, required = false)
        List<Part> parts = new ArrayList<>();
    }

    PartListClient(MinioAsyncClient client) {
        super(client);
    }

    CompletableFuture<Page> after(int partNumber, ListPartsArgs upload) {
        var query = new Http.QueryParameters(
                "uploadId", upload.uploadId(), "part-number-marker", Integer.toString(partNumber), "max-parts", "1000");
        return executeGetAsync(upload, null, query).thenApply(PartListClient::read);
    }

    private static Page read(Response response) {
        try (response) {
            return Xml.unmarshal(Page.class, response.body().charStream());
        } catch (XmlParserException e) {
            throw new CompletionException(e);
        }
    }
}
