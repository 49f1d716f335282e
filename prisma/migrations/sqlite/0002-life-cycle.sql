ALTER TABLE "Crawl" ADD COLUMN "pausedAt" DATETIME;
ALTER TABLE "Crawl" ADD COLUMN "pausedMs" REAL NOT NULL DEFAULT 0;

ALTER TABLE "Page" ADD COLUMN "presence" TEXT NOT NULL DEFAULT 'present';
ALTER TABLE "Page" ADD COLUMN "absentSince" DATETIME;
ALTER TABLE "Page" ADD COLUMN "unlistedAt" DATETIME;
ALTER TABLE "Page" ADD COLUMN "listedOn" TEXT;
ALTER TABLE "Page" ADD COLUMN "address" TEXT;
ALTER TABLE "Page" ADD COLUMN "stableUrl" TEXT;

CREATE TABLE "VolatileParameter" (
    "host" TEXT NOT NULL,
    "name" TEXT NOT NULL,

    PRIMARY KEY ("host", "name")
);

CREATE INDEX "Page_linked_idx" ON "Page"("parentUrl") WHERE "dueAt" IS NOT NULL;
CREATE INDEX "Page_stable_idx" ON "Page"("stableUrl") WHERE "stableUrl" IS NOT NULL;
CREATE INDEX "Page_absent_idx" ON "Page"("seedId") WHERE "presence" <> 'present' AND "presence" <> 'gone';
CREATE INDEX "Page_undated_idx" ON "Page"("unlistedAt") WHERE "unlistedAt" IS NOT NULL AND "closesAt" IS NULL AND "postings" <> 0;

-- Pages that showed no job when last fetched.
UPDATE "Page" SET "presence" = 'gone', "absentSince" = "fetchedAt"
WHERE "postings" = 0 AND "outcome" IN ('gone', 'redirected');

-- Postings that have dropped off their list.
UPDATE "Page" SET "unlistedAt" = "fetchedAt"
WHERE "postings" > 0 AND "listUrl" IS NULL AND "cue" IN ('job', 'kin') AND "family" <> 'platform'
AND EXISTS (SELECT 1 FROM "Page" AS "parent" WHERE "parent"."url" = "Page"."parentUrl" AND "parent"."kind" <> 'posting');

-- Jobs and lists that were never to be fetched again fall due.
UPDATE "Page" SET "dueAt" = "fetchedAt"
WHERE "dueAt" IS NULL AND "outcome" IS NOT NULL AND "family" <> 'platform' AND (
  "cue" IN ('job', 'hub', 'path', 'frame', 'pager') OR "kind" IN ('list', 'posting')
  OR ("cue" = 'kin' AND "outcome" <> 'read') OR "url" IN (SELECT "pageUrl" FROM "Sighting")
);

-- Each page is read in full at its next visit, for the dates on lists and for the corrected values.
UPDATE "Page" SET "etag" = NULL, "lastModified" = NULL, "digest" = NULL WHERE "dueAt" IS NOT NULL;

-- Imported rows age from the end of the day, in China, on which they were posted.
UPDATE "Sighting" SET "agesFrom" = substr(json_extract("fields", '$.postedAt'), 1, 10) || 'T15:59:59.999+00:00'
WHERE "pageUrl" IS NULL AND "deadlineAt" IS NULL AND json_extract("fields", '$.postedAt') IS NOT NULL;
