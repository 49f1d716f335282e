import { foldField } from '../posting/fields/fold.ts';

const STATUS_HEADER = /^(?:(?:job|posting)?[ _]?status|(?:职位|岗位|招聘|发布|报名|当前|在招)?状态)$/i;

/** A status is a few words, so one of these anywhere in it is enough. */
const ENDED =
  /关闭|下[线架]|结束|截止|[过到逾]期|[失无]效|停[招止用]|暂停|[终中]止|取消|撤[销回下]|删除|作废|归档|[招报已额]满|满员|已招到|完[成毕结]|不再|closed|expired|ended|filled|cancell?ed|withdrawn|removed|deleted|archived|inactive|offline|paused|suspended|on hold|no longer/i;

/** What says that the end has not come: 未结束, 即将截止, 招满即止, 3月1日截止. */
const NOT_YET =
  /[未没]|即将|快要|将于|[即为]止|招满即|\d.*截止|截止.*\d|[招聘名]中|not (?:yet|closed|filled|expired)|soon|until|unfilled|extended|延[长期]/i;
const ALREADY = /已经?(?:于.{0,12})?(?:关闭|结束|截止|过期|下[线架]|取消|失效|停)/;

export function isStatusHeader(header: string): boolean {
  return STATUS_HEADER.test(foldField(header));
}

/** Whether an imported row's status says that the job takes no more applications. */
export function saysClosed(status: string): boolean {
  const words = foldField(status);
  return ALREADY.test(words) || (ENDED.test(words) && !NOT_YET.test(words));
}
