import './no-eval'
import './styles/base.css'
import { createPinia } from 'pinia'
import { createApp } from 'vue'
import AppWindow from './shell/AppWindow.vue'
import { notifyFailure } from './ui'

const app = createApp(AppWindow).use(createPinia())
app.config.errorHandler = (error) => {
  console.error(error)
  notifyFailure(error)
}
app.mount('#app')
