import type { Trade } from './roles.ts';
import type { DemoWeb } from './server.ts';

const PURCHASING: Trade = {
  titles: '采购专员 采购工程师 采购主管',
  skills: '供应商管理 招投标 成本核算 合同审核 ERP系统',
  majors: '供应链管理、物流管理',
  pay: 8,
  duties: ['按生产计划询价、比价和下单', '开发并考核供应商', '跟进交期，处理来料异常', '按月核对采购账目'],
};

const EXAMPLE_JOBS = 6;

/** The README and the search box suggest `合肥 采购 8k以上`, which chance alone leaves with nothing to find. */
export function addExampleJobs(web: DemoWeb): void {
  for (let count = 0; count < EXAMPLE_JOBS; count++)
    web.addJob({ vacancy: { trade: PURCHASING, city: '合肥' } });
}
